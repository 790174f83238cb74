package dev.geminitools.internal.schema;

import java.util.List;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Respells the keywords whose form has changed between drafts. Gemini refuses the old
 * forms, and {@code ValueCheck} knows only the new ones.
 */
public final class OldDrafts {

	private static final String NAME = "dialect";

	private OldDrafts() {
	}

	// The schema keeps its declared draft, unless that draft would misread the keywords
	// that respell() writes.
	static void upgradeIfOutgrown(SchemaGraph graph) {
		Dialect dialect = graph.dialect();
		if (dialect != Dialect.DRAFT_2020 && graph.nodes().stream().anyMatch((node) -> outgrows(dialect, node))) {
			upgrade(graph);
		}
	}

	// Declares draft 2020-12. Keywords that the old draft ignored are removed, since they
	// would start to apply.
	public static void upgrade(SchemaGraph graph) {
		Dialect dialect = graph.dialect();
		for (SchemaNode node : graph.nodes()) {
			List<String> ignored = graph.ignoredBesideReference(node);
			List<String> removed = node.removeIf((keyword) -> ignored.contains(keyword) || dialect.predates(keyword));
			if (!removed.isEmpty()) {
				graph.report(NAME, node,
						"Removed " + SchemaGraph.quote(removed) + ", which the declared draft ignores here");
			}
			// Draft 2020-12 spells identifiers differently, so they are removed.
			// References are links to nodes, and are rewritten later.
			boolean root = node == graph.root();
			node.removeIf((keyword) -> dialect.identifies(keyword) && !(root && keyword.equals("$schema")));
			splitDependencies(graph, node);
			if (node.has("format")) {
				// Validators check a format in the older drafts, but not in the new one.
				node.loosen(Loosening.ACCEPTS_MORE);
			}
		}
		graph.root().set("$schema", "https://json-schema.org/draft/2020-12/schema");
		graph.report(NAME, graph.root(),
				"Declared draft 2020-12, whose keywords the repaired schema uses, and removed any identifiers");
	}

	private static boolean outgrows(Dialect dialect, SchemaNode node) {
		return node.get("items").isArray() || (dialect == Dialect.DRAFT_4
				&& (node.get("exclusiveMinimum").isBoolean() || node.get("exclusiveMaximum").isBoolean()));
	}

	private static void splitDependencies(SchemaGraph graph, SchemaNode node) {
		if (!node.holdsChildren("dependencies") || node.has("dependentRequired") || node.has("dependentSchemas")) {
			return;
		}
		ObjectNode names = JsonNodeFactory.instance.objectNode();
		node.rename("dependencies", "dependentSchemas");
		for (SchemaNode dependency : List.copyOf(node.children("dependentSchemas").values())) {
			if (dependency.source().isArray()) {
				names.set(dependency.key(), dependency.source());
				dependency.detach();
			}
		}
		if (node.children("dependentSchemas").isEmpty()) {
			node.remove("dependentSchemas");
		}
		if (!names.isEmpty()) {
			node.set("dependentRequired", names);
		}
		graph.report(NAME, node, "Split 'dependencies' into 'dependentRequired' and 'dependentSchemas'");
	}

	static void respell(SchemaGraph graph) {
		for (SchemaNode node : graph.nodes()) {
			respellBound(graph, node, "exclusiveMinimum", "minimum");
			respellBound(graph, node, "exclusiveMaximum", "maximum");
			respellTuple(graph, node);
		}
	}

	private static void respellBound(SchemaGraph graph, SchemaNode node, String flag, String bound) {
		if (node.get(flag).booleanValue(false) && node.has(bound)) {
			node.set(flag, node.get(bound));
			node.remove(bound);
			graph.report("exclusive-bound", node, "Moved the number in '" + bound + "' to '" + flag + "'");
		}
		else if (node.get(flag).isBoolean()) {
			node.remove(flag);
			graph.report("exclusive-bound", node, "Removed a boolean '" + flag + "' that has no effect");
		}
	}

	private static void respellTuple(SchemaGraph graph, SchemaNode node) {
		JsonNode items = node.get("items");
		// In a draft without "prefixItems", "items" would apply to the whole tuple.
		if (node.has("prefixItems")
				&& (items.isArray() || (node.has("items") && graph.dialect().predates("prefixItems")))) {
			graph.drop("tuple", node, "items", "'prefixItems' already describes the tuple");
		}
		else if (items.isArray()) {
			if (items.isEmpty()) {
				node.remove("items");
			}
			node.rename("items", "prefixItems");
			node.rename("additionalItems", "items");
			graph.report("tuple", node, "Wrote the tuple with 'prefixItems'");
		}
	}

}
