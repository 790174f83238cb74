package dev.geminitools.chat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Candidates are alternatives: a conversation goes on with one of them.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
class SeveralCandidatesTests extends AbstractGeminiTests {

	private static final String OSLO = "{'functionCall':{'id':'a','name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'YQ=='}";

	private static final String ROME = "{'functionCall':{'id':'b','name':'weather','args':{'city':'Rome'}},'thoughtSignature':'Yg=='}";

	private final Delivery delivery;

	SeveralCandidatesTests(Delivery delivery) {
		this.delivery = delivery;
	}

	private static Reply candidates(String... parts) {
		return Reply.json(text(IntStream.range(0, parts.length)
			.mapToObj((index) -> "{'index':" + index + ",'finishReason':'STOP','content':{'role':'model','parts':["
					+ parts[index] + "]}}")
			.collect(Collectors.joining(",", "{'candidates':[", "]}"))));
	}

	private ChatClient chatWithMemory(boolean insideToolLoop) {
		MessageChatMemoryAdvisor.Builder memory = MessageChatMemoryAdvisor
			.builder(MessageWindowChatMemory.builder().build());
		return ChatClient
			.builder(
					model().options(GoogleGenAiChatOptions.builder().model(GEMINI_3).candidateCount(2).build()).build())
			.defaultTools(this.weather)
			.defaultAdvisors((insideToolLoop ? memory.order(0) : memory).build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.build();
	}

	@Test
	void onlyTheAnswerThatWasShownGoesBack() {
		this.gemini.enqueue(candidates("{'text':'Yes'}", "{'text':'No'}"), Reply.text("Bye"));
		ChatClient chat = chatWithMemory(false);
		assertThat(this.delivery.content(chat.prompt("Rain?"))).isEqualTo("Yes");
		this.delivery.content(chat.prompt("Thanks"));
		assertThat(sent("/contents").findValuesAsString("text")).containsExactly("Rain?", "Yes", "Thanks");
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void onlyTheCallThatRanGoesBack(boolean insideToolLoop) {
		this.gemini.enqueue(candidates(OSLO, ROME), Reply.text("Cold."));
		assertThat(this.delivery.content(chatWithMemory(insideToolLoop).prompt("Weather?"))).isEqualTo("Cold.");
		assertThat(this.weather.inputs()).hasSize(1);
		assertThat(sent("/contents").findValues("args")).containsExactly(json("{'city':'Oslo'}"));
		assertThat(sent("/contents").findValues("response")).containsExactly(json("{'celsius':4}"));
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void callOfALaterCandidateRunsUnlessAStreamHasShownTheFirst(boolean insideToolLoop) {
		this.gemini.enqueue(candidates("{'text':'Warm.'}", OSLO));
		this.gemini.respondWith((request) -> Reply.text("Cold."));
		ChatResponse last = this.delivery.lastResponse(chatWithMemory(insideToolLoop).prompt("Weather?"));
		assertThat(last.getResult().getMetadata().getFinishReason()).isEqualTo("STOP");
		assertThat(this.weather.inputs()).hasSize((this.delivery != Delivery.STREAM) ? 1 : 0);
		assertThat(sent("/contents").findValuesAsString("text")).containsExactly("Weather?");
	}

	@Test
	void findingsAreThoseOfTheCandidateWhoseCallRan() {
		this.gemini.enqueue(
				candidates("{'text':'Oslo','thought':true}," + OSLO, "{'text':'Rome','thought':true}," + ROME),
				Reply.text("Cold."));
		assertThat(GeminiResponse.from(this.delivery.lastResponse(chatWithMemory(true).prompt("Weather?"))).thoughts())
			.isEqualTo("Oslo");
	}

	@Test
	void streamThatLacksItsFirstCandidateIsIncomplete() {
		this.gemini.enqueue(Reply
			.json(text("{'candidates':[{'index':1,'finishReason':'STOP','content':{'parts':[{'text':'No'}]}}]}")));
		this.gemini.respondWith((request) -> Reply.text("Yes"));
		assertThat(this.delivery.content(ask())).isEqualTo((this.delivery != Delivery.STREAM) ? "No" : "Yes");
	}

}
