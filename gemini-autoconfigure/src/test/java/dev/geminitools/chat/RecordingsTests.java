package dev.geminitools.chat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.retry.NonTransientAiException;
import tools.jackson.databind.JsonNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.ModelOverride;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.SharedData;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Replays real conversations with Gemini through {@code ChatClient}. None is left out.
 */
class RecordingsTests extends AbstractGeminiTests {

	// Spring AI has no option for Model Armor, so the first two are replayed without
	// asking for it.
	private static final Map<String, String> FAILURES = Map.of("google-model-armor-prompt-template-text-gets-blocked",
			"MODEL_ARMOR", "google-model-armor-response-template-real-block", "MODEL_ARMOR",
			"google-model-max-tokens-thinking-model-empty-response", "MAX_TOKENS", "google-model-safety-settings",
			"SAFETY");

	@TestFactory
	Stream<DynamicTest> conversationEndsAsRecordedAndTurnsGoBackAsReceived() {
		Map<String, JsonNode> recordings = SharedData.read("recordings");
		assertThat(recordings).hasSize(63);
		return recordings.entrySet().stream().map((recording) -> DynamicTest.dynamicTest(recording.getKey(), () -> {
			RecordedConversation conversation = new RecordedConversation(recording.getValue());
			this.gemini.reset();
			conversation.exchanges.forEach((exchange) -> this.gemini.enqueue(Reply.chunks(
					RecordedConversation.bodies(exchange).stream().map(JsonNode::toString).toArray(String[]::new))));
			if (FAILURES.containsKey(recording.getKey())) {
				assertThatExceptionOfType(NonTransientAiException.class).isThrownBy(() -> replay(conversation))
					.withMessageContaining(FAILURES.get(recording.getKey()));
			}
			else {
				replay(conversation);
			}
			this.gemini.verify();
		}));
	}

	private void replay(RecordedConversation conversation) {
		List<JsonNode> exchanges = conversation.exchanges;
		boolean vertex = exchanges.get(0).get("backend").asString().startsWith("vertex");
		ChatClient chat = chat(
				model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)), GEMINI_3)
					.modelOverrides(List
						.of(new ModelOverride("gemini-3*", Map.of(Capability.OUTPUT_TOOL_WITH_BUILTIN_TOOLS, true)))));
		ChatMemory memory = MessageWindowChatMemory.builder().build();
		int start = 0;
		while (this.gemini.requests().size() < exchanges.size()) {
			int first = this.gemini.requests().size();
			JsonNode exchange = exchanges.get(first);
			List<JsonNode> contents = List.copyOf(exchange.at("/request/contents").values());
			start = (contents.size() > 1) ? start : first;
			String id = "conversation-" + start;
			ChatClient.ChatClientRequestSpec request = chat.prompt()
				.advisors(MessageChatMemoryAdvisor.builder(memory).build())
				.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, id));
			contents.subList((first != start) ? contents.size() - 1 : 0, contents.size())
				.forEach((content) -> request.messages(RecordedConversation.messages(content)));
			conversation.configure(request, exchange);
			String answer = (exchange.has("chunks") ? Delivery.STREAM : Delivery.CALL).content(request);
			int last = this.gemini.requests().size() - 1;
			assertThat(answer).isEqualTo(RecordedConversation.expectedAnswer(exchanges.get(last)));
			for (int later = Math.max(first, start + 1); later <= last; later++) {
				assertSentBack(exchanges.subList(start, later), later);
			}
		}
	}

	private void assertSentBack(List<JsonNode> earlier, int request) {
		assertThat(sent(request, "/contents").valueStream()
			.filter((content) -> "model".equals(content.get("role").asString()))
			.map((content) -> List.copyOf(content.get("parts").values()))
			.toList()).isEqualTo(earlier.stream().map(RecordedConversation::receivedParts).toList());
	}

}
