package dev.geminitools.types;

import java.util.List;
import java.util.Objects;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.SimpleLoggerAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import reactor.core.publisher.Flux;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class PartialAnswerTests extends AbstractGeminiTests {

	private List<GeminiEvent> events(ChatClient.ChatClientRequestSpec request) {
		this.gemini.enqueue(Reply.text("The card is 4111."), Reply.text("{\"card\":4111}"),
				Reply.stream("{\"card\":\"41", "11\"}"));
		return GeminiEvents.stream(request, Payment.class).collectList().block(Delivery.PATIENCE);
	}

	@ParameterizedTest
	@EnumSource(names = { "INJECTED", "BY_HAND" })
	void nothingShowsWhatAnAdvisorRemoves(Asking asking) {
		Applications.against(this.gemini).run((context) -> {
			List<GeminiEvent> events = events(asking.request(context).advisors(new Redacting()));
			assertThat(events).contains(new GeminiEvent.Answer(new Payment("****")))
				.filteredOn((event) -> !(event instanceof GeminiEvent.Finished))
				.hasSize(3)
				.allSatisfy((event) -> assertThat(event.toString()).doesNotContain("41"));
		});
	}

	@Test
	void requestCanAskForThem() {
		assertThat(events(ask().advisors(new Redacting()).advisors(GeminiAdvisorParams.partialAnswers())))
			.contains(new GeminiEvent.PartialAnswer(json("{'card':'41'}")));
	}

	@Test
	void memoryLoggingAndTheStartersAdvisorsWithholdNothing() {
		Applications.against(this.gemini)
			.run((context) -> assertThat(events(Asking.INJECTED.request(context)
				.advisors(new SimpleLoggerAdvisor(),
						MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build()).build())
				.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
				.advisors(GeminiAdvisorParams.checkAnswer(Payment.class,
						(payment) -> assertThat(payment.card()).isNotNull()))))
				.contains(new GeminiEvent.PartialAnswer(json("{'card':'41'}"))));
	}

	record Payment(String card) {
	}

	static class Redacting implements StreamAdvisor {

		@Override
		public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
			return chain.nextStream(request).map((chunk) -> {
				String text = Objects.requireNonNullElse(chunk.chatResponse().getResult().getOutput().getText(), "");
				return chunk.mutate()
					.chatResponse(new ChatResponse(
							List.of(new Generation(new AssistantMessage(text.replace("4111", "****")))),
							chunk.chatResponse().getMetadata()))
					.build();
			});
		}

		@Override
		public String getName() {
			return "redacting";
		}

		@Override
		public int getOrder() {
			return 0;
		}

	}

}
