package dev.geminitools.test;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

import tools.jackson.databind.JsonNode;

/**
 * Checks what a request combines: functions, built-in tools, JSON output, a calling mode
 * and cached content.
 */
final class CombinationRules {

	private static final String SERVER_SIDE = "includeServerSideToolInvocations";

	private static final Set<String> DEVELOPER_ONLY = Set.of("file_search", "mcp_servers");

	private static final Set<String> VERTEX_AI_ONLY = Set.of("retrieval", "enterprise_web_search", "parallel_ai_search",
			"exa_ai_search");

	private static final List<List<String>> EXCLUSIVE = List.of(List.of("file_search", "google_search"),
			List.of("file_search", "url_context"), List.of("google_maps", "url_context"));

	private final JsonNode body;

	private final Set<String> functions;

	private final ModelName model;

	private final boolean vertexAi;

	private final JsonNode toolConfig;

	private final boolean serverSide;

	private final boolean jsonOutput;

	CombinationRules(JsonNode body, Set<String> functions, ModelName model, boolean vertexAi) {
		this.body = body;
		this.functions = functions;
		this.model = model;
		this.vertexAi = vertexAi;
		this.toolConfig = Json.field(body, "toolConfig");
		this.serverSide = Json.field(this.toolConfig, SERVER_SIDE).booleanValue(false);
		this.jsonOutput = Json.text(Json.field(body, "generationConfig"), "responseMimeType")
			.equals("application/json");
	}

	void check() {
		Rejection.when(
				Json.has(this.body, "cachedContent") && (Json.has(this.body, "systemInstruction")
						|| !Json.list(this.body, "tools").isEmpty() || !this.toolConfig.isEmpty()),
				"CachedContent can not be used with GenerateContent request setting system_instruction, "
						+ "tools or tool_config.");
		Rejection.when(Json.has(this.body, "cachedContent") && this.model.isGemini4(),
				"Explicit caching is not supported for models/" + this.model.name());
		boolean builtins = !checkBuiltins().isEmpty();
		boolean functions = !this.functions.isEmpty();
		if (this.vertexAi && Json.has(this.toolConfig, SERVER_SIDE)) {
			throw Rejection.unknownName(SERVER_SIDE, "tool_config");
		}
		Rejection.when(functions && !this.model.callsFunctions(),
				"Function calling is not enabled for models/" + this.model.name());
		checkMode(functions, builtins);
		if (this.model.isGemini3OrNewer()) {
			Rejection.when(functions && builtins && !this.vertexAi && !this.serverSide,
					"Please enable tool_config.include_server_side_tool_invocations to use Built-in tools "
							+ "with Function calling.");
		}
		else {
			checkOlderModel(functions, builtins);
		}
	}

	private Set<String> checkBuiltins() {
		Set<String> builtins = new HashSet<>();
		List<JsonNode> tools = Json.list(this.body, "tools");
		for (int i = 0; i < tools.size(); i++) {
			for (String name : tools.get(i).propertyNames()) {
				String kind = Json.snakeCase(name);
				if ((this.vertexAi ? DEVELOPER_ONLY : VERTEX_AI_ONLY).contains(kind)) {
					throw Rejection.unknownName(name, "tools[" + i + "]");
				}
				if (!kind.equals("function_declarations") && Json.has(tools.get(i), name)) {
					Rejection.when(!Json.list(tools.get(i), "functionDeclarations").isEmpty(),
							"tools[" + i + "]: " + kind + " and function_declarations must be separate tools.");
					builtins.add(kind);
				}
			}
		}
		for (List<String> pair : EXCLUSIVE) {
			Rejection.when(builtins.containsAll(pair),
					String.join(" and ", pair) + " cannot be combined in the same request.");
		}
		return builtins;
	}

	private void checkMode(boolean functions, boolean builtins) {
		JsonNode calling = Json.field(this.toolConfig, "functionCallingConfig");
		if (Json.has(calling, SERVER_SIDE)) {
			throw Rejection.unknownName(SERVER_SIDE, "tool_config.function_calling_config");
		}
		String mode = Json.text(calling, "mode").toUpperCase(Locale.ROOT);
		// Gemini lets a mode that forces nothing pass beside built-in tools.
		Rejection.when(!mode.isEmpty() && !functions && (!builtins || mode.equals("ANY")),
				"Function calling config is set without function_declarations.");
		Rejection.when(mode.equals("ANY") && this.jsonOutput,
				"Forced function calling (ANY mode) with a response mime type: 'application/json' is unsupported");
		Rejection.when(mode.equals("AUTO") && functions && this.serverSide,
				"Function calling mode AUTO is not supported with tool_config.include_server_side_tool_invocations.");
		for (JsonNode name : Json.list(calling, "allowedFunctionNames")) {
			Rejection.when(!this.functions.contains(name.stringValue("")),
					"allowed_function_names holds " + name + ", which is not among the function_declarations.");
		}
	}

	private void checkOlderModel(boolean functions, boolean builtins) {
		Rejection.when(this.serverSide, "Tool call context circulation is not enabled for models/" + this.model.name());
		Rejection.when(functions && builtins,
				this.vertexAi ? "Multiple tools are supported only when they are all search tools."
						: "Tool use with function calling is unsupported");
		Rejection.when(this.jsonOutput && builtins,
				this.vertexAi ? "controlled generation is not supported with Search tool"
						: "Tool use with a response mime type: 'application/json' is unsupported");
		Rejection.when(this.jsonOutput && functions && !this.vertexAi,
				"Function calling with a response mime type: 'application/json' is unsupported");
	}

}
