package dev.geminitools.test;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

import tools.jackson.databind.JsonNode;

/**
 * Checks a whole request: its declarations here, the rest through the other rule classes.
 */
final class RequestRules {

	private static final Pattern FUNCTION_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_.:-]{0,63}");

	private static final int MAX_DECLARATIONS = 512;

	private RequestRules() {
	}

	static void check(JsonNode body, ModelName model, boolean vertexAi, String path) {
		Rejection.when(!body.isObject(), "Invalid JSON payload received. Root element must be a message.");
		Set<String> functions = checkDeclarations(body, model, vertexAi);
		checkResponseSchema(Json.field(body, "generationConfig"), model, vertexAi);
		new CombinationRules(body, functions, model, vertexAi).check();
		new OptionRules(Json.field(body, "generationConfig"), model, vertexAi).check();
		Continuations.check(body, model, vertexAi, path);
		new HistoryRules(body, model, vertexAi).check();
	}

	private static Set<String> checkDeclarations(JsonNode body, ModelName model, boolean vertexAi) {
		Set<String> names = new HashSet<>();
		List<JsonNode> tools = Json.list(body, "tools");
		for (int i = 0; i < tools.size(); i++) {
			String tool = body.path("tools").isObject() ? "tools" : "tools[" + i + "]";
			List<JsonNode> declarations = Json.list(tools.get(i), "functionDeclarations");
			for (int j = 0; j < declarations.size(); j++) {
				String name = Json.text(declarations.get(j), "name");
				checkDeclaration(declarations.get(j), tool + ".function_declarations[" + j + "]", model, vertexAi);
				Rejection.when(!names.add(name), "Duplicate function declaration found: " + name);
			}
		}
		Rejection.when(names.size() > MAX_DECLARATIONS, "At most 512 function declarations can be specified.");
		return names;
	}

	private static void checkDeclaration(JsonNode declaration, String path, ModelName model, boolean vertexAi) {
		String prefix = "* GenerateContentRequest." + path;
		if (!FUNCTION_NAME.matcher(Json.text(declaration, "name")).matches()) {
			throw new Rejection(prefix + ".name: Invalid function name. Must start with a letter or an underscore. "
					+ "Must be alphameric (a-z, A-Z, 0-9), underscores (_), dots (.), colons (:), or dashes (-), "
					+ "with a maximum length of 64.");
		}
		if (Json.has(declaration, "parametersJsonSchema")) {
			Rejection.when(Json.has(declaration, "parameters"),
					prefix + ": parameters and parameters_json_schema are mutually exclusive.");
			JsonSchemaRules.checkParameters(Json.field(declaration, "parametersJsonSchema"),
					prefix + ".parameters_json_schema", model);
		}
		if (Json.has(declaration, "parameters")) {
			new LegacySchemaRules(vertexAi).checkParameters(declaration.path("parameters"), path + ".parameters");
		}
	}

	private static void checkResponseSchema(JsonNode config, ModelName model, boolean vertexAi) {
		boolean jsonSchema = Json.has(config, "responseJsonSchema");
		boolean legacySchema = Json.has(config, "responseSchema");
		String mimeType = Json.text(config, "responseMimeType");
		Rejection.when((jsonSchema || legacySchema) && (mimeType.isEmpty() || mimeType.equals("text/plain")),
				"A response schema with a response mime type 'text/plain' is unsupported. Set response_mime_type.");
		if (jsonSchema) {
			JsonSchemaRules.checkResponse(Json.field(config, "responseJsonSchema"), model);
		}
		if (legacySchema) {
			new LegacySchemaRules(vertexAi).checkResponse(Json.field(config, "responseSchema"));
		}
	}

}
