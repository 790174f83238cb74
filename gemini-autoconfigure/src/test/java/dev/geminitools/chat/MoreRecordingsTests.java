package dev.geminitools.chat;

import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.springframework.ai.chat.client.AdvisorParams;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.MessageAggregator;
import org.springframework.ai.content.Media;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.MimeType;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.support.SharedData;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Replays the accepted conversations with media in results, caches, continuation and odd
 * replies. The test runs the tool loop, to give each result as it was recorded.
 */
class MoreRecordingsTests extends AbstractGeminiTests {

	private static final Pattern SNAKE_CASE_KEY = Pattern
		.compile("\"(function|inline|file|mime|thought)_(\\w)(\\w+)\":");

	@TestFactory
	Stream<DynamicTest> conversationGoesAsRecorded() {
		Map<String, JsonNode> recordings = SharedData.read("recordings-more");
		recordings.keySet().removeIf((name) -> name.startsWith("rejected-"));
		assertThat(recordings).hasSize(14);
		return recordings.entrySet().stream().map((recording) -> DynamicTest.dynamicTest(recording.getKey(), () -> {
			String json = SNAKE_CASE_KEY
				.matcher(recording.getValue().get("exchanges").toString().replace(",\"thought\":false", ""))
				.replaceAll(
						(key) -> "\"" + key.group(1) + key.group(2).toUpperCase(Locale.ROOT) + key.group(3) + "\":");
			List<JsonNode> exchanges = Json.MAPPER.readTree(json)
				.valueStream()
				.filter((exchange) -> !exchange.get("method").asString().startsWith("cachedContents"))
				.toList();
			this.gemini.reset();
			exchanges.forEach((exchange) -> this.gemini.enqueue(Reply.chunks(
					RecordedConversation.bodies(exchange).stream().map(JsonNode::toString).toArray(String[]::new))));
			if (recording.getKey().startsWith("odd-unexpected-tool-call")) {
				assertThatExceptionOfType(GeminiFinishException.class).isThrownBy(() -> replay(exchanges))
					.withMessageContaining("UNEXPECTED_TOOL_CALL");
			}
			else {
				replay(exchanges);
			}
			this.gemini.verify();
		}));
	}

	private void replay(List<JsonNode> exchanges) {
		List<Message> messages = new ArrayList<>();
		int known = 0;
		while (this.gemini.requests().size() < exchanges.size()) {
			int first = this.gemini.requests().size();
			JsonNode recorded = exchanges.get(first).at("/request/contents");
			messages.addAll(messagesOf(List.copyOf(recorded.values()).subList(known, recorded.size()), messages));
			known = recorded.size() + 1;
			AssistantMessage answer = send(exchanges, exchanges.get(first), messages);
			messages.add(answer);

			JsonNode contents = sent(first, "/contents");
			assertThat(mediaOf(contents)).isEqualTo(mediaOf(recorded));
			assertThat(contents.findValues("functionResponse")).map(MoreRecordingsTests::mediaOf)
				.isEqualTo(recorded.findValues("functionResponse").stream().map(MoreRecordingsTests::mediaOf).toList());
			assertThat(sent(first, "").has("tools")).isEqualTo(exchanges.get(first).get("request").has("tools"));
			if (first > 0) {
				assertThat(contents.get(exchanges.get(first - 1).at("/request/contents").size()).get("parts"))
					.containsExactlyElementsOf(RecordedConversation.receivedParts(exchanges.get(first - 1)));
			}
			List<JsonNode> parts = exchanges.subList(first, this.gemini.requests().size())
				.stream()
				.flatMap((exchange) -> RecordedConversation.receivedParts(exchange).stream())
				.toList();
			assertThat(Objects.requireNonNullElse(answer.getText(), "")).isEqualTo(Parts.answerText(parts));
			assertThat(answer.getToolCalls()).map((call) -> Json.MAPPER.readTree(call.arguments()))
				.isEqualTo(parts.stream().filter(Parts::isCall).map((part) -> part.at("/functionCall/args")).toList());
		}
	}

	private AssistantMessage send(List<JsonNode> exchanges, JsonNode exchange, List<Message> messages) {
		JsonNode request = exchange.get("request");
		boolean vertex = exchange.get("backend").asString().startsWith("vertex");
		boolean cached = request.has("cachedContent");
		List<JsonNode> functions = cached ? Json.array(exchanges).findValues("functionCall")
				: List.copyOf(request.at("/tools/0/functionDeclarations").values());
		List<ToolCallback> tools = functions.stream()
			.map((function) -> function.get("name").asString())
			.distinct()
			.collect(Collectors.mapping((name) -> RecordingTool.of(name, "{}"), Collectors.toList()));
		if (request.at("/tools/0/codeExecution").isObject()) {
			tools.add(BuiltinTools.codeExecution());
		}
		ChatClient.ChatClientRequestSpec spec = chat(
				model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)),
						exchange.get("model").asString())
					.toolsInCache(true)
					.maxCorrections(exchanges.size() - 1))
			.prompt()
			.messages(messages)
			.tools(tools)
			.options(GoogleGenAiChatOptions.builder()
				.useCachedContent(cached)
				.cachedContentName(request.path("cachedContent").asString(null)))
			.advisors(AdvisorParams.toolCallingAdvisorAutoRegister(false));
		if (!exchange.has("chunks")) {
			return spec.call().chatResponse().getResult().getOutput();
		}
		AtomicReference<ChatResponse> whole = new AtomicReference<>();
		new MessageAggregator().aggregate(spec.stream().chatResponse(), whole::set).blockLast(Delivery.PATIENCE);
		return whole.get().getResult().getOutput();
	}

	// Media in a content after a result belongs to that result.
	private static List<Message> messagesOf(List<JsonNode> contents, List<Message> before) {
		List<Message> messages = new ArrayList<>();
		for (int i = 0; i < contents.size(); i++) {
			JsonNode result = contents.get(i).findValue("functionResponse");
			if (result == null) {
				messages.addAll(RecordedConversation.messages(contents.get(i)));
				continue;
			}
			List<Media> media = new ArrayList<>(mediaIn(contents.get(i)));
			if (i + 1 < contents.size() && contents.get(i + 1).findValue("functionResponse") == null
					&& !mediaIn(contents.get(i + 1)).isEmpty()) {
				media.addAll(mediaIn(contents.get(++i)));
			}
			// The recorded client may have made up ids and names of its own.
			List<Message> earlier = messages.isEmpty() ? before : messages;
			AssistantMessage.ToolCall call = earlier.isEmpty()
					? new AssistantMessage.ToolCall(result.get("id").asString(), "function",
							result.get("name").asString(), "")
					: ((AssistantMessage) earlier.get(earlier.size() - 1)).getToolCalls().get(0);
			messages.add(ToolResult.toMessage(
					List.of(new ToolResult(call.id(), call.name(), result.get("response").toString(), false, media)),
					Map.of()));
		}
		return messages;
	}

	private static List<Media> mediaIn(JsonNode json) {
		return json.findParents("mimeType").stream().map((data) -> {
			Media.Builder media = Media.builder().mimeType(MimeType.valueOf(data.get("mimeType").asString()));
			return (data.has("fileUri") ? media.data(URI.create(data.get("fileUri").asString())) : media
				.data(Base64.getDecoder().decode(data.get("data").asString().replace('-', '+').replace('_', '/'))))
				.build();
		}).toList();
	}

	private static List<String> mediaOf(JsonNode json) {
		return mediaIn(json).stream()
			.map((media) -> media.getMimeType() + " "
					+ ((media.getData() instanceof byte[] bytes) ? Arrays.toString(bytes) : media.getData()))
			.toList();
	}

}
