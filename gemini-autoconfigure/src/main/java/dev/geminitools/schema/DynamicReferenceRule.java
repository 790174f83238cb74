package dev.geminitools.schema;

import java.util.List;

/**
 * Removes dynamic references from a schema that needed repairs. Their target is known
 * only during validation, so it may have been moved or loosened.
 */
final class DynamicReferenceRule implements GeminiRule {

	@Override
	public void apply(SchemaGraph graph) {
		if (!graph.isRepaired()) {
			return;
		}
		for (SchemaNode node : graph.nodes()) {
			for (String keyword : List.of("$dynamicRef", "$recursiveRef")) {
				if (node.has(keyword)) {
					graph.drop("dynamic-reference", node, keyword, "other repairs may have changed its target");
				}
			}
		}
	}

}
