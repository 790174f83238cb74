package dev.geminitools.schema;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.schema.AboveLoosened;
import dev.geminitools.internal.schema.Keywords;
import dev.geminitools.internal.schema.Loops;
import dev.geminitools.internal.schema.Loosening;
import dev.geminitools.internal.schema.SameInstanceGroups;
import dev.geminitools.internal.schema.SchemaGraph;
import dev.geminitools.internal.schema.SchemaNode;
import dev.geminitools.internal.schema.SchemaReading;

/**
 * Fits a schema to what Gemini accepts, after {@code SchemaReading}. It only ever
 * loosens, so the result accepts every value that {@code ValueCheck} accepts.
 */
final class SchemaFitting {

	private final ReferenceTargetRule referenceTargets = new ReferenceTargetRule();

	private final DepthRule depth;

	SchemaFitting(int maxDepth) {
		this.depth = new DepthRule(maxDepth);
	}

	void fit(SchemaGraph graph, boolean tool) {
		// After SchemaReading, only references to a meta-schema still lack a target.
		graph.nodes()
			.stream()
			.filter((node) -> node.has("$ref") && node.target() == null)
			.forEach((node) -> SchemaReading.dropDangling(graph, node, "$ref"));
		declareRequiredNames(graph);
		for (SchemaNode node : Loops.closingReferences(graph, SchemaFitting::childrenWithoutExit)) {
			graph.drop("reference-loop", node, "$ref",
					node.get("$ref") + " closes a loop without an optional property or an array that may be empty");
		}
		if (tool) {
			makeRootAnObject(graph);
		}
		// Repeats until nothing changes: DepthRule can cut off a reference's target, and
		// a target that ReferenceTargetRule has moved can be too deep.
		int changes;
		do {
			changes = graph.log().changes();
			this.referenceTargets.apply(graph);
			this.depth.apply(graph);
			if (graph.log().changes() > 0) {
				dropDynamicReferences(graph);
			}
			AboveLoosened.relax(graph);
		}
		while (graph.log().changes() > changes);
	}

	// Gemini refuses a required name that the same subschema does not declare.
	private static void declareRequiredNames(SchemaGraph graph) {
		List<SchemaNode> nodes = graph.nodes();
		if (nodes.stream().allMatch((node) -> node.undeclaredNames().isEmpty())) {
			return;
		}
		SameInstanceGroups sameInstances = new SameInstanceGroups(nodes);
		Map<SameInstanceGroups.Group, Set<String>> declared = new HashMap<>();
		for (SchemaNode node : nodes) {
			List<String> names = node.undeclaredNames();
			if (!names.isEmpty()) {
				names.forEach((name) -> node.putChild("properties", name, SchemaNode.empty(node.location())));
				declared.computeIfAbsent(sameInstances.groupOf(node), (group) -> new HashSet<>()).addAll(names);
				boolean exempted = node.has("additionalProperties") || node.has("unevaluatedProperties");
				graph.report("required-in-branch", node, "Declared the required " + SchemaGraph.quote(names),
						exempted ? Loosening.ACCEPTS_MORE : Loosening.NONE);
			}
		}
		for (SchemaNode node : nodes) {
			if (node.has("unevaluatedProperties") && !node.children("properties")
				.keySet()
				.containsAll(declared.getOrDefault(sameInstances.groupOf(node), Set.of()))) {
				graph.report("required-in-branch", node,
						"'unevaluatedProperties' may now pass over names that a branch declares",
						Loosening.ACCEPTS_MORE);
			}
		}
	}

	// Gemini accepts a loop through an optional property or a plain array that may be
	// empty.
	private static List<SchemaNode> childrenWithoutExit(SchemaNode node) {
		Set<String> required = node.has("required") ? node.requiredNames() : Set.of();
		return node.children().stream().filter((child) -> switch (child.keyword()) {
			case "$defs", "definitions" -> false;
			case "properties" -> required.contains(child.key());
			case "items" -> !node.get("type").asString("").equals("array")
					|| (node.has("minItems") && node.get("minItems").decimalValue().signum() > 0);
			default -> true;
		}).toList();
	}

	private static void makeRootAnObject(SchemaGraph graph) {
		SchemaNode root = graph.root();
		if (root.get("type").asString("").equals("object")) {
			return;
		}
		// The root is about to become an object. References to it get a copy of the old
		// root, because the nested values that they describe need not be objects.
		if (graph.nodes().stream().anyMatch((node) -> node.target() == root)) {
			SchemaNode copy = root.copy(graph.dialect()::identifies);
			graph.nodes().stream().filter((node) -> node.target() == root).forEach((node) -> node.setTarget(copy));
			graph.report("tool-root", root, "Kept the root as it was for the references to it");
			// The copy's own references have only now become reachable.
			graph.nodes().stream().filter((node) -> node.target() == root).forEach((node) -> node.setTarget(copy));
		}
		JsonNode literal = root.literal();
		boolean refusedObjects = (literal != null) ? !literal.asBoolean()
				: (root.has("type") && !Keywords.typeNames(root.get("type")).contains("object"));
		root.makeObject();
		root.set("type", "object");
		graph.report("tool-root", root, "Made the root an object",
				refusedObjects ? Loosening.ACCEPTS_MORE : Loosening.NONE);
	}

	private static void dropDynamicReferences(SchemaGraph graph) {
		for (SchemaNode node : graph.nodes()) {
			for (String keyword : Keywords.DYNAMIC_REFERENCES) {
				if (node.has(keyword)) {
					graph.drop("dynamic-reference", node, keyword, "other repairs may have changed its target");
				}
			}
		}
	}

}
