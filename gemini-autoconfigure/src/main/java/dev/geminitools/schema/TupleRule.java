package dev.geminitools.schema;

/**
 * Writes a tuple as {@code prefixItems} and {@code items}, because Gemini refuses a list
 * under {@code items}.
 */
final class TupleRule implements GeminiRule {

	private static final String NAME = "tuple";

	@Override
	public void apply(SchemaGraph graph) {
		for (SchemaNode node : graph.nodes()) {
			if (!node.get("items").isArray()) {
				continue;
			}
			if (node.has("prefixItems")) {
				graph.drop(NAME, node, "items", "'prefixItems' already describes the tuple");
				continue;
			}
			if (node.get("items").isEmpty()) {
				node.remove("items");
			}
			node.rename("items", "prefixItems");
			node.rename("additionalItems", "items");
			graph.report(NAME, node, "Wrote the tuple with 'prefixItems'");
		}
	}

}
