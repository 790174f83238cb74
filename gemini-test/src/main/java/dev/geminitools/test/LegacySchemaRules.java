package dev.geminitools.test;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import tools.jackson.databind.JsonNode;

/**
 * Checks a schema in {@code parameters} or {@code responseSchema}, which take a fixed
 * subset of OpenAPI.
 */
final class LegacySchemaRules {

	private static final int MAX_LEVELS = 32;

	private static final Set<String> FIELDS = Set.of("type", "format", "title", "description", "nullable", "enum",
			"items", "min_items", "max_items", "properties", "required", "min_properties", "max_properties",
			"min_length", "max_length", "pattern", "example", "any_of", "property_ordering", "default", "minimum",
			"maximum");

	private static final Set<String> VERTEX_AI_FIELDS = Set.of("additional_properties", "ref", "defs");

	private static final Pattern PARAMETER_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,63}");

	private final boolean vertexAi;

	LegacySchemaRules(boolean vertexAi) {
		this.vertexAi = vertexAi;
	}

	void checkParameters(JsonNode schema, String path) {
		visit(schema, path, 1, JsonSchemaRules.DECLARATION_TOO_DEEP);
		Rejection.when(!Json.text(schema, "type").equalsIgnoreCase("object"),
				path + ": parameters schema should be of type OBJECT");
		for (String name : schema.path("properties").propertyNames()) {
			Rejection.when(this.vertexAi && !PARAMETER_NAME.matcher(name).matches(),
					path + ": Invalid parameter name '" + name + "'.");
		}
	}

	void checkResponse(JsonNode schema) {
		visit(schema, "generation_config.response_schema", 1, JsonSchemaRules.RESPONSE_TOO_DEEP);
	}

	private void visit(JsonNode schema, String path, int level, String tooDeep) {
		Rejection.when(level > MAX_LEVELS, tooDeep);
		Rejection.when(!schema.isObject(), "Invalid value at '" + path + "': a schema must be an object.");
		for (String name : schema.propertyNames()) {
			String field = Json.snakeCase(name);
			if (!FIELDS.contains(field) && !(this.vertexAi && VERTEX_AI_FIELDS.contains(field))) {
				throw Rejection.unknownName(name, path);
			}
		}
		Rejection.when(schema.path("type").isArray(), "Invalid JSON payload received. Unknown name \"type\" at '" + path
				+ "': Proto field is not repeating, cannot start list.");
		Rejection.when(this.vertexAi && Stream.of("type", "anyOf", "ref").noneMatch((name) -> Json.has(schema, name)),
				path + " schema didn't specify the schema type field.");
		for (JsonNode name : schema.path("required")) {
			Rejection.when(!schema.path("properties").has(name.stringValue("")),
					path + ".required: property " + name + " is not defined");
		}
		for (String map : List.of("properties", "defs")) {
			schema.path(map)
				.forEachEntry((name, child) -> visit(child, path + "." + map + "[" + name + "]", level + 1, tooDeep));
		}
		Json.field(schema, "anyOf").forEach((branch) -> visit(branch, path + ".any_of", level + 1, tooDeep));
		if (schema.has("items")) {
			visit(schema.path("items"), path + ".items", level + 1, tooDeep);
		}
	}

}
