package dev.geminitools.schema;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Removes references whose target is missing or is in another document.
 */
final class DanglingReferenceRule implements GeminiRule {

	@Override
	public void apply(SchemaGraph graph) {
		for (SchemaNode node : graph.nodes()) {
			SchemaNode target = node.target();
			if (node.has("$ref") && (target == null || !isSchema(target.literal()))) {
				graph.drop("dangling-reference", node, "$ref", node.get("$ref") + " is not a schema in this document");
			}
		}
	}

	private boolean isSchema(@Nullable JsonNode literal) {
		return literal == null || literal.isBoolean();
	}

}
