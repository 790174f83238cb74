package dev.geminitools.schema;

import tools.jackson.databind.JsonNode;

/**
 * Makes the root of a tool's schema an object, as function arguments always are.
 */
final class ToolRootRule implements GeminiRule {

	private static final String NAME = "tool-root";

	@Override
	public void apply(SchemaGraph graph) {
		SchemaNode root = graph.root();
		if (root.get("type").asString("").equals("object")) {
			return;
		}
		preserveForReferences(graph, root);
		JsonNode literal = root.literal();
		boolean refusedObjects = (literal != null) ? !literal.asBoolean()
				: (root.has("type") && !Keywords.typeNames(root.get("type")).contains("object"));
		root.makeObject();
		root.set("type", "object");
		graph.report(NAME, root, "Made the root an object", refusedObjects ? Loosening.ACCEPTS_MORE : Loosening.NONE);
	}

	// A nested value that refers to the root need not be an object.
	private void preserveForReferences(SchemaGraph graph, SchemaNode root) {
		if (graph.nodes().stream().noneMatch((node) -> node.target() == root)) {
			return;
		}
		SchemaNode copy = root.copy(graph.dialect()::identifies);
		graph.nodes().stream().filter((node) -> node.target() == root).forEach((node) -> node.setTarget(copy));
		graph.report(NAME, root, "Kept the root as it was for the references to it");
		// The copy's own references have only now become reachable.
		graph.nodes().stream().filter((node) -> node.target() == root).forEach((node) -> node.setTarget(copy));
	}

}
