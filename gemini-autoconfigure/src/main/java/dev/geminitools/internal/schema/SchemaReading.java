package dev.geminitools.internal.schema;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Decides what a schema means. The schema that Gemini gets and the one that
 * {@code ValueCheck} enforces both start from the result, so a part that is dropped here
 * is dropped for both.
 */
public final class SchemaReading {

	// The meta-schemas that networknt's validator has in its jar.
	private static final Pattern META_SCHEMA = Pattern.compile("(http://json-schema\\.org/draft-0[467]/schema"
			+ "|https://json-schema\\.org/draft/(2019-09|2020-12)/schema)#?");

	private SchemaReading() {
	}

	// Afterwards each keyword is well formed, each reference has a target or names a
	// meta-schema, and validation comes to an end.
	public static void read(SchemaGraph graph) {
		OldDrafts.upgradeIfOutgrown(graph);
		BrokenParts.repair(graph);
		OldDrafts.respell(graph);
		graph.nodes().forEach((node) -> dropDanglingReferences(graph, node));
		dropUndeclaredNames(graph);
		for (SchemaNode node : Loops.closingReferences(graph, SchemaReading::branches)) {
			graph.drop("reference-loop", node, "$ref", node.get("$ref") + " closes a loop that stays on one value");
		}
		AboveLoosened.relax(graph);
	}

	private static void dropDanglingReferences(SchemaGraph graph, SchemaNode node) {
		if (node.has("$ref") && !isSchema(node.target())
				&& !META_SCHEMA.matcher(node.get("$ref").asString()).matches()) {
			dropDangling(graph, node, "$ref");
		}
		for (String keyword : Keywords.DYNAMIC_REFERENCES) {
			if (node.has(keyword) && !isSchema(node.dynamicTarget())) {
				dropDangling(graph, node, keyword);
			}
		}
	}

	public static void dropDangling(SchemaGraph graph, SchemaNode node, String keyword) {
		graph.drop("dangling-reference", node, keyword, node.get(keyword) + " is not a schema in this document");
	}

	private static boolean isSchema(@Nullable SchemaNode node) {
		JsonNode literal = (node != null) ? node.literal() : null;
		return node != null && (literal == null || literal.isBoolean());
	}

	// A required name that nothing declares is a leftover: no model could know its value.
	private static void dropUndeclaredNames(SchemaGraph graph) {
		List<SchemaNode> doubtful = graph.nodes()
			.stream()
			.filter((node) -> !node.undeclaredNames().isEmpty() && !testsPresence(node))
			.toList();
		SameInstanceGroups sameInstances = new SameInstanceGroups(doubtful.isEmpty() ? List.of() : graph.nodes());
		for (SchemaNode node : doubtful) {
			Set<String> names = new LinkedHashSet<>(node.undeclaredNames());
			names.removeIf(sameInstances.groupOf(node)::declares);
			if (!names.isEmpty()) {
				node.retainRequired((name) -> !names.contains(name));
				if (node.get("required").isEmpty()) {
					node.remove("required");
				}
				graph.report("undeclared-required", node,
						"Removed " + SchemaGraph.quote(names) + " from 'required': no such property is declared",
						Loosening.ACCEPTS_MORE);
			}
		}
	}

	// Whether "required" tests which properties are present, as in anyOf: [{required:
	// [a]}, {required: [b]}]. Such names need no declaration.
	private static boolean testsPresence(SchemaNode node) {
		return node.keyword().equals("not") || node.keyword().equals("if")
				|| (Keywords.IN_PLACE.contains(node.keyword()) && !node.has("properties"));
	}

	private static List<SchemaNode> branches(SchemaNode node) {
		return node.children().stream().filter((child) -> Keywords.IN_PLACE.contains(child.keyword())).toList();
	}

	// Only for ValueCheck, which does not test "format". Branches that differ only in
	// their format would all match, so that "oneOf" and "not" would refuse every value.
	public static void trustFormats(SchemaGraph graph) {
		for (SchemaNode node : graph.nodes()) {
			if (List.of("oneOf", "not", "if").contains(node.keyword())
					&& Loops.withTarget(node, List.of(node)).stream().anyMatch((schema) -> schema.has("format"))) {
				node.loosen(Loosening.ACCEPTS_MORE);
			}
		}
		AboveLoosened.relax(graph);
	}

	// Only for ValueCheck. No value fits an object that requires itself, yet that is how
	// record Link(int id, Link next) is described. Such a property becomes optional.
	public static void openEndlessLoops(SchemaGraph graph) {
		Loops loops = new Loops(graph.nodes(), (node) -> node.get("nullable").booleanValue(false) ? List.of()
				: Loops.withTarget(node, demandedBy(node)));
		for (SchemaNode node : graph.nodes()) {
			Set<String> names = new LinkedHashSet<>();
			demandedBy(node).stream()
				.filter((part) -> part.keyword().equals("properties") && loops.joins(node, part))
				.forEach((property) -> names.add(property.key()));
			if (!names.isEmpty()) {
				node.retainRequired((name) -> !names.contains(name));
				graph.report("endless-object", node,
						"Made " + SchemaGraph.quote(names) + " optional, through which an object requires itself",
						Loosening.ACCEPTS_MORE);
			}
		}
		AboveLoosened.relax(graph);
	}

	// The subschemas that every valid value, or a part that it must have, has to fit.
	private static List<SchemaNode> demandedBy(SchemaNode node) {
		List<SchemaNode> parts = new ArrayList<>(node.children("allOf").values());
		if (Keywords.typeNames(node.get("type")).equals(List.of("object"))) {
			node.get("required")
				.valueStream()
				.map((name) -> node.children("properties").get(name.asString()))
				.filter(Objects::nonNull)
				.forEach(parts::add);
		}
		return parts;
	}

}
