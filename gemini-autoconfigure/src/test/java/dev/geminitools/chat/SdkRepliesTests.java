package dev.geminitools.chat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.ai.tool.ToolCallback;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * The replies that Firebase's and Vercel's SDKs test with.
 */
class SdkRepliesTests extends AbstractGeminiTests {

	@TestFactory
	Stream<DynamicTest> replyGivesItsTextAndCallsOrATypedFailure() throws IOException {
		List<JsonNode> replies = new ArrayList<>();
		for (String sdk : List.of("firebase", "vercel")) {
			replies.addAll(read(sdk));
		}
		assertThat(replies).isNotEmpty();
		return DynamicTest.stream(replies.stream(), (reply) -> reply.path("name").asString(), this::replay);
	}

	private static Collection<JsonNode> read(String sdk) throws IOException {
		String root = System.getProperty("shared.data", "");
		Assumptions.assumeFalse(root.isBlank(), "Needs -Dshared.data=<folder with files/>");
		try (InputStream json = new GZIPInputStream(
				Files.newInputStream(Path.of(root, "files", sdk + "-replies.json.gz")))) {
			return Json.MAPPER.readTree(json).path("replies").values();
		}
	}

	private void replay(JsonNode reply) {
		int status = reply.path("status").asInt();
		String body = reply.path("body").asString();
		this.gemini.reset();
		this.gemini.respondWith((request) -> (status != 200) ? Reply.html(status, body) : Reply.raw(body));
		// A stream without a finish reason was cut short, whatever its SDK makes of it.
		boolean cutShort = reply.path("stream").asBoolean() && !reply.path("finished").asBoolean(true);
		if (!reply.path("success").asBoolean() || cutShort) {
			Throwable failure = catchThrowable(() -> exchange(reply));
			assertThat(failure).isInstanceOfAny(TransientAiException.class, NonTransientAiException.class);
			if (status != 200) {
				assertThat(failure).hasMessageContaining("HTTP " + status);
			}
			JsonNode json = Objects.requireNonNullElseGet(Json.tryRead(body), Json::object);
			assertThat(failure).hasMessageContainingAll(json.at("/error/message").asString(""),
					json.at("/promptFeedback/blockReasonMessage").asString(""));
			return;
		}
		List<AssistantMessage> messages = exchange(reply).stream()
			.map((response) -> response.getResult().getOutput())
			.toList();
		assertThat(
				messages.stream().map(AssistantMessage::getText).filter(Objects::nonNull).collect(Collectors.joining()))
			.isEqualTo(reply.path("text").asString());
		assertThat(messages.stream()
			.flatMap((message) -> message.getToolCalls().stream())
			.<JsonNode>map((call) -> Json.object()
				.put("name", call.name())
				.set("args", Json.MAPPER.readTree(call.arguments()))))
			.containsExactlyElementsOf(reply.path("calls").values());
	}

	private List<ChatResponse> exchange(JsonNode reply) {
		List<ToolCallback> tools = reply.path("calls")
			.valueStream()
			.map((call) -> call.path("name").asString())
			.distinct()
			.<ToolCallback>map((name) -> RecordingTool.of(name, "{\"type\":\"object\",\"additionalProperties\":true}"))
			.toList();
		boolean vertexAi = reply.path("name").asString().startsWith("vertexai/");
		GeminiChatModel model = model((vertexAi ? vertexAi(this.gemini) : developerApi(this.gemini)).build(), GEMINI_3)
			.build();
		Prompt prompt = new Prompt("Go", model.getOptions().mutate().toolCallbacks(tools).build());
		return reply.path("stream").asBoolean() ? model.stream(prompt).collectList().block(Delivery.PATIENCE)
				: List.of(model.call(prompt));
	}

}
