package dev.geminitools.test;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

/**
 * Checks one schema in {@code parametersJsonSchema} or {@code responseJsonSchema}.
 */
final class JsonSchemaRules {

	static final String DECLARATION_TOO_DEEP = "A FunctionDeclaration in the request exceeds the maximum allowed nesting depth.";

	static final String RESPONSE_TOO_DEEP = "A schema in GenerationConfig in the request exceeds the maximum allowed nesting depth.";

	private static final int MAX_JSON_LEVELS = 32;

	private static final int MAX_PROPERTIES_LEVELS = 15;

	// Gemini 3's reported limit on the sum of maxItems over a schema's arrays.
	private static final int MAX_ITEMS_BUDGET = 960;

	private static final Set<String> TYPES = Set.of("object", "array", "string", "number", "integer", "boolean",
			"null");

	private static final Pattern ROOT_DEFINITION = Pattern.compile("#/(\\$defs|definitions)/[^/]*");

	private final JsonNode root;

	private final String field;

	private final String tooDeep;

	private final Map<String, JsonNode> anchors = new HashMap<>();

	private final List<Reference> references = new ArrayList<>();

	// For each subschema, those that every value of it must also contain or match. A
	// cycle among them is a reference loop without an exit.
	private final IdentityHashMap<JsonNode, List<JsonNode>> unavoidable = new IdentityHashMap<>();

	private double maxItems;

	private JsonSchemaRules(JsonNode root, String field, String tooDeep) {
		this.root = root;
		this.field = field;
		this.tooDeep = tooDeep;
	}

	static void checkParameters(JsonNode schema, String field, ModelName model) {
		new JsonSchemaRules(schema, field, DECLARATION_TOO_DEEP).check(model);
		Rejection.when(!schema.isObject() || (schema.has("type") && types(schema).noneMatch("object"::equals)),
				field + ": parameters schema should be of type OBJECT");
	}

	static void checkResponse(JsonNode schema, ModelName model) {
		new JsonSchemaRules(schema, "* GenerateContentRequest.generation_config.response_json_schema",
				RESPONSE_TOO_DEEP)
			.check(model);
	}

	private void check(ModelName model) {
		Rejection.when(jsonLevels(this.root) > MAX_JSON_LEVELS, this.field + ": " + this.tooDeep);
		visit(this.root, "", 0);
		for (Reference reference : this.references) {
			JsonNode target = resolve(reference.holder().path("$ref").stringValue("?"));
			if (target == null) {
				throw reject("reference to undefined schema at " + describe(reference.path()));
			}
			next(reference.holder()).add(target);
		}
		checkLoops();
		Rejection.when(model.isGemini3OrNewer() && this.maxItems > MAX_ITEMS_BUDGET,
				Refusal.INVALID_ARGUMENT.message(false));
	}

	private void visit(JsonNode schema, String path, int propertiesLevels) {
		if (propertiesLevels > MAX_PROPERTIES_LEVELS) {
			throw reject(this.tooDeep);
		}
		if (schema.isBoolean()) {
			return;
		}
		if (!schema.isObject()) {
			throw reject("schema at " + describe(path) + " must be a boolean or an object");
		}
		Set<String> required = new LinkedHashSet<>();
		schema.path("required").forEach((name) -> required.add(name.stringValue(name.toString())));
		checkKeywords(schema, required, path);
		this.maxItems += schema.path("maxItems").asDouble(0);
		for (Map.Entry<String, JsonNode> entry : schema.properties()) {
			String keyword = entry.getKey();
			JsonNode value = entry.getValue();
			String at = path.isEmpty() ? keyword : path + "." + keyword;
			switch (keyword) {
				case "$ref" -> this.references.add(new Reference(schema, path));
				case "$anchor", "$dynamicAnchor" -> this.anchors.put("#" + value.stringValue(""), schema);
				case "$id" -> this.anchors.putIfAbsent(value.stringValue(""), schema);
				case "properties" -> value.forEachEntry((name, property) -> descend(schema, property, at + "." + name,
						propertiesLevels + 1, required.contains(name)));
				case "$defs", "definitions" -> value
					.forEachEntry((name, child) -> descend(schema, child, at + "." + name, propertiesLevels, false));
				case "patternProperties", "dependentSchemas",
						"dependencies" ->
					value.propertyStream()
						.filter((child) -> !(keyword.equals("dependencies") && child.getValue().isArray()))
						.forEach((child) -> descend(schema, child.getValue(), at + "." + child.getKey(),
								propertiesLevels, true));
				case "anyOf", "oneOf", "allOf", "prefixItems" -> {
					for (int i = 0; i < value.size(); i++) {
						descend(schema, value.path(i), at + "." + i, propertiesLevels, true);
					}
				}
				case "items" -> descend(schema, value, at, propertiesLevels, !mayBeEmptyArray(schema));
				case "additionalProperties", "additionalItems", "unevaluatedProperties", "unevaluatedItems",
						"propertyNames", "contains", "contentSchema", "not", "if", "then", "else" ->
					descend(schema, value, at, propertiesLevels, true);
				default -> {
					// Any other keyword holds data, not schemas.
				}
			}
		}
	}

	private void descend(JsonNode parent, JsonNode child, String path, int propertiesLevels, boolean unavoidable) {
		visit(child, path, propertiesLevels);
		if (unavoidable) {
			next(parent).add(child);
		}
	}

	private void checkKeywords(JsonNode schema, Set<String> required, String path) {
		for (String name : required) {
			if (!schema.path("properties").has(name)) {
				throw reject("schema at " + describe(path) + " requires unspecified property '" + name + "'");
			}
		}
		for (String bound : List.of("exclusiveMinimum", "exclusiveMaximum")) {
			if (schema.has(bound) && !schema.path(bound).isNumber()) {
				throw reject("'" + bound + "' of schema at " + describe(path) + " must be a number");
			}
		}
		if (schema.has("type") && !types(schema).allMatch(TYPES::contains)) {
			throw reject("schema at " + describe(path) + " has unknown type " + schema.path("type"));
		}
	}

	private @Nullable JsonNode resolve(String reference) {
		if (reference.equals("#")) {
			return this.root;
		}
		String decoded;
		try {
			decoded = StringUtils.uriDecode(reference, StandardCharsets.UTF_8);
		}
		catch (IllegalArgumentException ex) {
			decoded = reference;
		}
		if (ROOT_DEFINITION.matcher(decoded).matches()) {
			JsonNode target = this.root.at(decoded.substring(1));
			return target.isMissingNode() ? null : target;
		}
		return decoded.startsWith("#") ? this.anchors.get(decoded) : null;
	}

	// Depth first without recursion, because a chain of references can be long.
	private void checkLoops() {
		IdentityHashMap<JsonNode, Iterator<JsonNode>> seen = new IdentityHashMap<>();
		Set<JsonNode> onTrail = Collections.newSetFromMap(new IdentityHashMap<>());
		Deque<JsonNode> trail = new ArrayDeque<>();
		for (Reference start : this.references) {
			trail.push(start.holder());
			while (!trail.isEmpty()) {
				JsonNode schema = trail.element();
				onTrail.add(schema);
				Iterator<JsonNode> rest = seen.computeIfAbsent(schema, (key) -> next(key).iterator());
				if (!rest.hasNext()) {
					onTrail.remove(trail.pop());
					continue;
				}
				JsonNode child = rest.next();
				if (onTrail.contains(child)) {
					throw reject("ref loops are only supported if they include optional or nullable property values, "
							+ "or a potentially-zero-length array items, but a ref loop of required fields "
							+ "was found at " + describe(start.path()));
				}
				trail.push(child);
			}
		}
	}

	private List<JsonNode> next(JsonNode schema) {
		return this.unavoidable.computeIfAbsent(schema, (key) -> new ArrayList<>());
	}

	private Rejection reject(String message) {
		return new Rejection(this.field + ": " + message);
	}

	private static boolean mayBeEmptyArray(JsonNode schema) {
		return Json.text(schema, "type").equalsIgnoreCase("array") && schema.path("minItems").asDouble(0) <= 0;
	}

	private static Stream<String> types(JsonNode schema) {
		JsonNode type = schema.path("type");
		return (type.isArray() ? type.valueStream() : Stream.of(type))
			.map((name) -> name.stringValue("").toLowerCase(Locale.ROOT));
	}

	private static int jsonLevels(JsonNode node) {
		int deepest = 0;
		for (JsonNode child : node) {
			deepest = Math.max(deepest, jsonLevels(child));
		}
		return node.isContainer() ? deepest + 1 : 0;
	}

	private static String describe(String path) {
		return path.isEmpty() ? "top-level" : path;
	}

	private record Reference(JsonNode holder, String path) {
	}

}
