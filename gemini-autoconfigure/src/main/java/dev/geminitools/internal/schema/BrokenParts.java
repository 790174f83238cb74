package dev.geminitools.internal.schema;

import java.util.List;
import java.util.Set;

import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Drops what no draft allows, so that one sloppy tool does not fail a whole request.
 */
final class BrokenParts {

	private static final String NAME = "broken-part";

	private static final Set<String> TEXTS = Set.of("title", "description", "format", "$ref", "$id", "$schema",
			"$anchor", "$comment", "$dynamicRef", "$recursiveRef");

	private BrokenParts() {
	}

	static void repair(SchemaGraph graph) {
		for (SchemaNode node : graph.nodes()) {
			if (isBroken(node)) {
				node.makeObject();
				graph.report(NAME, node, "Replaced a value that is not a schema with {}", Loosening.EVALUATES_LESS);
			}
			repairType(graph, node);
			repairRequired(graph, node);
			for (String keyword : node.keywords()) {
				if (node.has(keyword) && !isWellFormed(node, keyword)) {
					dropKeyword(graph, node, keyword);
				}
			}
			if (node.has("properties") || node.has("patternProperties")) {
				dropBrokenProperties(graph, node);
				dropBrokenPatterns(graph, node);
			}
		}
	}

	private static boolean isBroken(SchemaNode node) {
		JsonNode literal = node.literal();
		if (literal == null || literal.isBoolean()) {
			return false;
		}
		// A property that its parent has dropped needs no second report.
		boolean dropped = node.parent() == null && !node.keyword().isEmpty();
		return !dropped && !(node.keyword().equals("dependencies") && node.parent() != null && isNames(literal));
	}

	private static void repairType(SchemaGraph graph, SchemaNode node) {
		JsonNode type = node.get("type");
		List<String> names = (type.isMissingNode() || isTypeName(type)) ? List.of() : Keywords.typeNames(type);
		if (names.isEmpty()) {
			return;
		}
		ArrayNode list = JsonNodeFactory.instance.arrayNode();
		names.forEach(list::add);
		JsonNode repaired = type.isArray() ? list : list.get(0);
		if (!repaired.equals(type)) {
			node.set("type", repaired);
			graph.report(NAME, node, "Wrote 'type' as " + repaired);
		}
	}

	private static void repairRequired(SchemaGraph graph, SchemaNode node) {
		JsonNode required = node.get("required");
		if (required.isArray() && (!isNames(required) || node.requiredNames().size() < required.size())) {
			node.retainRequired((name) -> true);
			graph.report(NAME, node, "Removed the entries of 'required' that are repeated or are not names",
					isNames(required) ? Loosening.NONE : Loosening.ACCEPTS_MORE);
		}
	}

	private static boolean isWellFormed(SchemaNode node, String keyword) {
		JsonNode value = node.get(keyword);
		if (Keywords.isSingle(keyword, value)) {
			return value.isObject() || value.isBoolean();
		}
		if (Keywords.LISTS.contains(keyword)) {
			return value.isArray() && (!value.isEmpty() || keyword.equals("items"));
		}
		if (Keywords.COUNTS.contains(keyword)) {
			return Keywords.isFinite(value) && value.decimalValue().signum() >= 0 && (value.isIntegralNumber()
					|| value.decimalValue().scale() <= 0 || value.decimalValue().stripTrailingZeros().scale() <= 0);
		}
		return switch (keyword) {
			case "type" -> isTypeName(value) || !Keywords.typeNames(value).isEmpty();
			case "required", "enum" -> value.isArray();
			case "minimum", "maximum" -> Keywords.isFinite(value);
			case "exclusiveMinimum", "exclusiveMaximum" -> Keywords.isFinite(value) || value.isBoolean();
			case "multipleOf" -> Keywords.isFinite(value) && value.decimalValue().signum() > 0;
			case "uniqueItems", "nullable" -> value.isBoolean();
			case "pattern" -> value.isString() && EcmaPattern.isUsable(value.stringValue());
			case "dependentRequired" -> value.isObject() && value.valueStream().allMatch(BrokenParts::isNames);
			default ->
				Keywords.MAPS.contains(keyword) ? value.isObject() : (value.isString() || !TEXTS.contains(keyword));
		};
	}

	private static void dropKeyword(SchemaGraph graph, SchemaNode node, String keyword) {
		JsonNode value = node.get(keyword);
		String shown = value.isContainer() ? "its value" : StringUtils.truncate(value.toString(), 40);
		graph.drop(NAME, node, keyword, shown + " is not valid there");
	}

	// Removes properties whose value is no schema. One that is required, or that
	// "additionalProperties" would then apply to, stays and becomes {}.
	private static void dropBrokenProperties(SchemaGraph graph, SchemaNode node) {
		List<SchemaNode> broken = node.children("properties").values().stream().filter(BrokenParts::isBroken).toList();
		if (broken.isEmpty() || node.has("additionalProperties")) {
			return;
		}
		Set<String> required = node.requiredNames();
		for (SchemaNode property : broken) {
			if (!required.contains(property.key())) {
				property.detach();
				node.loosen(Loosening.EVALUATES_LESS);
				graph.report(NAME, property, "Removed a property whose value is not a schema", Loosening.ACCEPTS_MORE);
			}
		}
	}

	private static void dropBrokenPatterns(SchemaGraph graph, SchemaNode node) {
		for (SchemaNode member : List.copyOf(node.children("patternProperties").values())) {
			if (!EcmaPattern.isUsable(member.key())) {
				member.detach();
				node.remove("additionalProperties");
				graph.report(NAME, node, "Removed the invalid pattern '" + StringUtils.truncate(member.key(), 40)
						+ "', and any 'additionalProperties'", Loosening.EVALUATES_LESS);
			}
		}
	}

	private static boolean isTypeName(JsonNode value) {
		return Keywords.TYPES.contains(value.stringValue(""));
	}

	private static boolean isNames(JsonNode value) {
		return value.isArray() && value.valueStream().allMatch(JsonNode::isString);
	}

}
