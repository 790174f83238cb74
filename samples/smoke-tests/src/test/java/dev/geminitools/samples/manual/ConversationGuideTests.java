package dev.geminitools.samples.manual;

import java.time.Duration;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The examples of the pages on conversations, the network and errors.
 */
class ConversationGuideTests extends AbstractGuideTests {

	@Test
	void earlierAnswerGoesBackWithItsSignature() {
		ChatClient chat = this.builder.build();
		Conversation conversation = new Conversation();
		this.gemini.enqueue(Reply.text("Hello, Ada."), Reply.text("Ada."));
		conversation.say(chat, "I am Ada");
		assertThat(conversation.say(chat, "Who am I?")).isEqualTo("Ada.");
		assertThat(sent("/contents/1/parts/0/text").asString()).isEqualTo("Hello, Ada.");
		assertThat(sent("/contents/1").findValues("thoughtSignature")).hasSize(1);
	}

	@Test
	void usersMediaGetsItsType() {
		ChatClient chat = this.builder.build();
		Resource upload = new ClassPathResource("plans/7.png");
		this.gemini.enqueue(Reply.text("A floor plan."));
		String answer = chat.prompt()
			.user((user) -> user.text("What is this?").media(MimeTypeUtils.APPLICATION_OCTET_STREAM, upload))
			.call()
			.content();
		assertThat(answer).isEqualTo("A floor plan.");
		assertThat(sent("/contents/0").findValuesAsString("mimeType")).containsExactly("image/png");
	}

	@Test
	void shortRateLimitIsRetriedAndADailyQuotaIsNot() {
		ChatClient chat = this.builder.build();
		this.gemini.enqueue(Reply.rateLimited(Duration.ofMillis(10)), Reply.text("Hello"),
				Reply.dailyQuotaExceeded(Duration.ofMillis(10)));
		assertThat(answerOrApologize(chat, "Hi")).isEqualTo("Hello");
		assertThat(answerOrApologize(chat, "Hi")).isEqualTo("Please come back tomorrow.");
	}

	String answerOrApologize(ChatClient chat, String question) {
		try {
			return chat.prompt(question).call().content();
		}
		catch (GeminiTransientApiException ex) {
			return ex.getError().dailyQuota() ? "Please come back tomorrow." : "Gemini is busy.";
		}
	}

	@Test
	void failuresAreTyped() {
		ChatClient chat = this.builder.build();
		this.gemini.enqueue(Reply.blockedPrompt("SAFETY"), Reply.dailyQuotaExceeded(Duration.ofSeconds(1)));
		assertThat(answer(chat, "Hi")).isEqualTo("I cannot help with that (SAFETY).");
		assertThat(answer(chat, "Hi")).isEqualTo("Gemini is not available just now.");
	}

	String answer(ChatClient chat, String question) {
		try {
			return chat.prompt(question).call().content();
		}
		catch (GeminiPromptBlockedException ex) {
			return "I cannot help with that (" + ex.getBlockReason() + ").";
		}
		catch (TransientAiException ex) {
			return "Gemini is not available just now.";
		}
	}

}
