package dev.geminitools.chat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;
import tools.jackson.databind.JsonNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.internal.support.Json;
import dev.geminitools.output.OutputMode;
import dev.geminitools.tool.BuiltinTools;

/**
 * Expresses a recorded conversation in Spring AI's API.
 */
final class RecordedConversation {

	private static final String ANSWER = "final_answer";

	final List<JsonNode> exchanges;

	private final Map<String, Deque<String>> results = new HashMap<>();

	RecordedConversation(JsonNode recording) {
		// The recordings' answer function has another name than ours, and some keys are
		// in snake case.
		String json = recording.get("exchanges")
			.toString()
			.replace("\"final_result\"", "\"" + ANSWER + "\"")
			.replace("\"parameters_json_schema\"", "\"parametersJsonSchema\"")
			.replace("\"function_declarations\"", "\"functionDeclarations\"");
		this.exchanges = List.copyOf(Json.MAPPER.readTree(json).values());
		for (JsonNode exchange : this.exchanges.subList(1, this.exchanges.size())) {
			for (JsonNode result : lastContent(exchange).findValues("functionResponse")) {
				this.results.computeIfAbsent(result.get("name").asString(), (name) -> new ArrayDeque<>())
					.add(result.get("response").toString());
			}
		}
	}

	static JsonNode lastContent(JsonNode exchange) {
		JsonNode contents = exchange.at("/request/contents");
		return contents.get(contents.size() - 1);
	}

	static List<JsonNode> bodies(JsonNode exchange) {
		return exchange.has("chunks") ? List.copyOf(exchange.get("chunks").values())
				: List.of(exchange.get("response"));
	}

	// A stream's unsigned text is one part, however it was split.
	static List<JsonNode> receivedParts(JsonNode exchange) {
		List<JsonNode> parts = new ArrayList<>();
		for (JsonNode body : bodies(exchange)) {
			for (JsonNode part : body.at("/candidates/0/content/parts")) {
				boolean plain = exchange.has("chunks") && isPlainText(part);
				if (plain && !parts.isEmpty() && isPlainText(parts.get(parts.size() - 1))) {
					parts.add(Json.object()
						.put("text",
								parts.remove(parts.size() - 1).get("text").asString() + part.get("text").asString()));
				}
				else if (!plain || !part.get("text").asString().isEmpty()) {
					parts.add(part);
				}
			}
		}
		return parts;
	}

	private static boolean isPlainText(JsonNode part) {
		return part.size() == 1 && part.has("text");
	}

	static String expectedAnswer(JsonNode exchange) {
		StringBuilder text = new StringBuilder();
		for (JsonNode part : receivedParts(exchange)) {
			if (part.has("functionCall")) {
				JsonNode arguments = part.at("/functionCall/args");
				return arguments.toString();
			}
			text.append(part.path("thought").asBoolean(false) ? "" : part.path("text").asString(""));
		}
		return text.toString();
	}

	static List<Message> messages(JsonNode content) {
		String text = content.get("parts")
			.valueStream()
			.filter((part) -> !part.has("thought"))
			.map((part) -> part.path("text").asString(""))
			.collect(Collectors.joining());
		if ("model".equals(content.get("role").asString())) {
			return List.of(AssistantMessage.builder()
				.content(text)
				.toolCalls(content.findValues("functionCall")
					.stream()
					.map((call) -> new AssistantMessage.ToolCall(call.path("id").asString(""), "function",
							call.get("name").asString(), call.path("args").toString()))
					.toList())
				.build());
		}
		List<ToolResponseMessage.ToolResponse> results = content.findValues("functionResponse")
			.stream()
			.map((result) -> new ToolResponseMessage.ToolResponse(result.path("id").asString(""),
					result.get("name").asString(), result.get("response").toString()))
			.toList();
		return List
			.of(results.isEmpty() ? new UserMessage(text) : ToolResponseMessage.builder().responses(results).build());
	}

	void configure(ChatClient.ChatClientRequestSpec spec, JsonNode exchange) {
		JsonNode request = exchange.get("request");
		List<ToolCallback> tools = new ArrayList<>();
		for (JsonNode entry : request.path("tools")) {
			if (!entry.has("functionDeclarations")) {
				tools.add(BuiltinTools.fromJson(entry.toString()));
			}
			for (JsonNode function : entry.path("functionDeclarations")) {
				String schema = function.path("parametersJsonSchema").toString();
				if (ANSWER.equals(function.get("name").asString())) {
					spec.advisors(GeminiAdvisorParams.outputMode(OutputMode.TOOL))
						.advisors(GeminiAdvisorParams.outputFormat(converter(schema)));
				}
				else {
					tools.add(new RecordedTool(
							new DefaultToolDefinition(function.get("name").asString(), "A tool", schema),
							this.results.get(function.get("name").asString())));
				}
			}
		}
		GoogleGenAiChatOptions.Builder options = GoogleGenAiChatOptions.builder()
			.model(exchange.get("model").asString());
		if (request.path("generationConfig").has("responseJsonSchema")) {
			options.outputSchema(request.at("/generationConfig/responseJsonSchema").toString());
		}
		spec.options(options).tools(tools);
		String system = request.at("/systemInstruction/parts/0/text").asString("");
		if (!system.isBlank()) {
			spec.system(system);
		}
	}

	private static BeanOutputConverter<Object> converter(String schema) {
		return new BeanOutputConverter<>(Object.class) {

			@Override
			public String getFormat() {
				return super.getFormat().replace(getJsonSchema(), schema);
			}

		};
	}

	// Where a recording ends with the call, the tool ends the conversation with its
	// arguments.
	private record RecordedTool(ToolDefinition getToolDefinition,
			@Nullable Deque<String> results) implements ToolCallback {

		@Override
		public ToolMetadata getToolMetadata() {
			return ToolMetadata.builder().returnDirect(this.results == null).build();
		}

		@Override
		public String call(String toolInput) {
			return (this.results != null) ? this.results.remove() : toolInput;
		}

	}

}
