package dev.geminitools.samples.recipes.chat;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.Message;
import org.springframework.beans.factory.annotation.Autowired;

import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.samples.recipes.AbstractRecipeTests;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@SuppressWarnings("removal")
class ForgetBlockedQuestionTests extends AbstractRecipeTests {

	private final ChatMemory memory = MessageWindowChatMemory.builder().build();

	@Autowired
	private ChatClient.Builder builder;

	static Reply blockingPoison(RecordedRequest request) {
		return request.rawBody().contains("Poison") ? Reply.blockedPrompt("PROHIBITED_CONTENT") : Reply.text("Hi");
	}

	@Test
	void onlyTheBlockedQuestionIsForgotten() {
		this.gemini.respondWith(ForgetBlockedQuestionTests::blockingPoison);
		ChatClient chat = remembering().defaultAdvisors(new ForgetBlockedQuestion(this.memory)).build();
		chat.prompt("One").call().content();
		assertThatExceptionOfType(GeminiPromptBlockedException.class)
			.isThrownBy(() -> chat.prompt("Poison").call().content());
		this.gemini.enqueue(Reply.empty().withFinishReason("SAFETY"));
		assertThatExceptionOfType(GeminiFinishException.class).isThrownBy(() -> chat.prompt("Venom").call().content());
		chat.prompt("Two").call().content();
		assertThat(this.memory.get("1")).map(Message::getText).containsExactly("One", "Hi", "Two", "Hi");
	}

	@Test
	void memoryAloneStaysBlocked() {
		this.gemini.respondWith(ForgetBlockedQuestionTests::blockingPoison);
		ChatClient chat = remembering().build();
		for (String question : List.of("Poison", "Hello")) {
			assertThatExceptionOfType(GeminiPromptBlockedException.class)
				.isThrownBy(() -> chat.prompt(question).call().content());
		}
	}

	private ChatClient.Builder remembering() {
		return this.builder.defaultAdvisors(MessageChatMemoryAdvisor.builder(this.memory).build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"));
	}

}
