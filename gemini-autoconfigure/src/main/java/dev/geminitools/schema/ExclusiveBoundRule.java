package dev.geminitools.schema;

/**
 * Turns draft 4's boolean {@code exclusiveMinimum} and {@code exclusiveMaximum} into the
 * numbers that Gemini demands.
 */
final class ExclusiveBoundRule implements GeminiRule {

	private static final String NAME = "exclusive-bound";

	@Override
	public void apply(SchemaGraph graph) {
		for (SchemaNode node : graph.nodes()) {
			repair(graph, node, "exclusiveMinimum", "minimum");
			repair(graph, node, "exclusiveMaximum", "maximum");
		}
	}

	private void repair(SchemaGraph graph, SchemaNode node, String flag, String bound) {
		if (!node.get(flag).isBoolean()) {
			return;
		}
		if (node.get(flag).booleanValue() && node.has(bound)) {
			node.set(flag, node.get(bound));
			node.remove(bound);
			graph.report(NAME, node, "Moved the number in '" + bound + "' to '" + flag + "'");
		}
		else {
			node.remove(flag);
			graph.report(NAME, node, "Removed a boolean '" + flag + "' that has no effect");
		}
	}

}
