package dev.geminitools.schema;

import java.util.List;

import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.schema.Keywords;
import dev.geminitools.internal.schema.SchemaGraph;
import dev.geminitools.internal.schema.SchemaNode;

/**
 * Cuts what is nested deeper than Gemini accepts. Depth is that of the document, so a
 * reference adds none.
 */
final class DepthRule {

	private static final String NAME = "depth";

	private static final int GEMINI_JSON_LEVELS = 32;

	private final int maxProperties;

	private final long maxLevels;

	DepthRule(int maxProperties) {
		this.maxProperties = maxProperties;
		// Each level of "properties" takes two levels of JSON, so a higher max-depth
		// raises the limit on JSON levels too.
		this.maxLevels = Math.max(GEMINI_JSON_LEVELS, 2L * maxProperties + 2);
	}

	void apply(SchemaGraph graph) {
		cut(graph, graph.root(), 1, 0);
	}

	private void cut(SchemaGraph graph, SchemaNode node, int level, int properties) {
		if (properties == this.maxProperties && !node.children("properties").isEmpty()) {
			graph.drop(NAME, node, "properties", "more than " + this.maxProperties + " levels of properties");
		}
		List<String> keywords = node.keywords();
		for (String keyword : keywords) {
			if (level + levelsNeeded(node, keyword) > this.maxLevels) {
				graph.drop(NAME, node, keyword, "more than " + this.maxLevels + " levels of JSON");
			}
		}
		for (String keyword : keywords) {
			if (node.holdsChildren(keyword)) {
				int below = level + levelsNeeded(node, keyword);
				for (SchemaNode child : node.children(keyword).values()) {
					cut(graph, child, below, keyword.equals("properties") ? properties + 1 : properties);
				}
			}
		}
	}

	private int levelsNeeded(SchemaNode node, String keyword) {
		if (!node.holdsChildren(keyword)) {
			return levels(node.get(keyword));
		}
		int container = Keywords.isSingle(keyword, node.get(keyword)) ? 0 : 1;
		for (SchemaNode child : node.children(keyword).values()) {
			JsonNode literal = child.literal();
			if (literal == null || literal.isContainer()) {
				return container + 1;
			}
		}
		return container;
	}

	private int levels(JsonNode value) {
		int deepest = 0;
		for (JsonNode element : value) {
			deepest = Math.max(deepest, levels(element));
		}
		return value.isContainer() ? deepest + 1 : 0;
	}

}
