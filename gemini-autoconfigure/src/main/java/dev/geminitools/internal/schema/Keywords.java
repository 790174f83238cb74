package dev.geminitools.internal.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NumericNode;

/**
 * What JSON Schema's keywords hold, from draft 4 to 2020-12.
 */
public final class Keywords {

	public static final List<String> DEFINITIONS = List.of("$defs", "definitions");

	static final List<String> IDENTIFIERS = List.of("$id", "$schema", "$anchor", "$dynamicAnchor", "$recursiveAnchor");

	private static final Set<String> SINGLE = Set.of("items", "additionalItems", "additionalProperties", "contains",
			"propertyNames", "not", "if", "then", "else", "unevaluatedItems", "unevaluatedProperties", "contentSchema");

	static final Set<String> LISTS = Set.of("allOf", "anyOf", "oneOf", "prefixItems", "items");

	static final Set<String> MAPS = Set.of("properties", "patternProperties", "dependentSchemas", "dependencies",
			"$defs", "definitions");

	/**
	 * Keywords whose subschemas apply to the same value as their parent.
	 */
	public static final Set<String> IN_PLACE = Set.of("allOf", "anyOf", "oneOf", "not", "if", "then", "else",
			"dependentSchemas", "dependencies");

	public static final List<String> DYNAMIC_REFERENCES = List.of("$dynamicRef", "$recursiveRef");

	public static final Set<String> COUNTS = Set.of("minLength", "maxLength", "minItems", "maxItems", "minProperties",
			"maxProperties", "minContains", "maxContains");

	private static final Set<String> OTHER_ASSERTIONS = Set.of("minimum", "maximum", "exclusiveMinimum",
			"exclusiveMaximum", "type", "enum", "const", "multipleOf", "pattern", "format", "uniqueItems", "required",
			"dependentRequired", "$ref", "$dynamicRef", "$recursiveRef");

	static final Set<String> TYPES = Set.of("object", "array", "string", "number", "integer", "boolean", "null");

	private Keywords() {
	}

	private static boolean holdsSchemas(String keyword) {
		return SINGLE.contains(keyword) || LISTS.contains(keyword) || MAPS.contains(keyword);
	}

	public static boolean constrains(String keyword) {
		return (holdsSchemas(keyword) && !DEFINITIONS.contains(keyword)) || COUNTS.contains(keyword)
				|| OTHER_ASSERTIONS.contains(keyword);
	}

	public static boolean isSingle(String keyword, JsonNode value) {
		return SINGLE.contains(keyword) && !(value.isArray() && LISTS.contains(keyword));
	}

	// By name or index; a keyword's only subschema has the empty name. Returns null if
	// the keyword holds data or has the wrong shape.
	public static @Nullable Map<String, JsonNode> subschemas(String keyword, JsonNode value) {
		if (isSingle(keyword, value)) {
			return Map.of("", value);
		}
		if (!(value.isArray() && LISTS.contains(keyword)) && !(value.isObject() && MAPS.contains(keyword))) {
			return null;
		}
		Map<String, JsonNode> subschemas = new LinkedHashMap<>();
		value.forEachEntry(subschemas::put);
		for (int i = 0; value.isArray() && i < value.size(); i++) {
			subschemas.put(Integer.toString(i), value.get(i));
		}
		return subschemas;
	}

	public static Location locate(Location parent, String keyword, JsonNode value, String key) {
		return isSingle(keyword, value) ? parent.resolve(keyword) : parent.resolve(keyword).resolve(key);
	}

	// In lower case and without repeats, or empty if any of them is not a type.
	public static List<String> typeNames(JsonNode type) {
		List<String> names = (type.isArray() ? type.valueStream() : Stream.of(type))
			.map((name) -> name.isString() ? name.stringValue().toLowerCase(Locale.ROOT) : "")
			.distinct()
			.toList();
		return TYPES.containsAll(names) ? names : List.of();
	}

	public static boolean isFinite(JsonNode value) {
		return value instanceof NumericNode number && !number.isNaN();
	}

}
