package dev.geminitools.schema;

import java.util.List;

import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Moves a schema to draft 2020-12 when another repair is about to write keywords that its
 * own draft would misread. What the old draft ignored must not start to count.
 */
final class DialectRule implements GeminiRule {

	private static final String NAME = "dialect";

	@Override
	public void apply(SchemaGraph graph) {
		Dialect dialect = graph.dialect();
		if (dialect == Dialect.DRAFT_2020 || graph.nodes().stream().noneMatch((node) -> outgrows(dialect, node))) {
			return;
		}
		for (SchemaNode node : graph.nodes()) {
			List<String> ignored = graph.ignoredBesideReference(node);
			List<String> removed = node.removeIf((keyword) -> ignored.contains(keyword) || dialect.predates(keyword));
			if (!removed.isEmpty()) {
				graph.report(NAME, node,
						"Removed " + SchemaGraph.quote(removed) + ", which the declared draft ignores here");
			}
			// Identifiers are spelt differently now. References to them get rewritten.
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

	private boolean outgrows(Dialect dialect, SchemaNode node) {
		return node.get("items").isArray() || (dialect == Dialect.DRAFT_4
				&& (node.get("exclusiveMinimum").isBoolean() || node.get("exclusiveMaximum").isBoolean()));
	}

	private void splitDependencies(SchemaGraph graph, SchemaNode node) {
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

}
