package dev.geminitools.event;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.ParameterizedTypeReference;
import reactor.core.publisher.Flux;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.event.GeminiEvent.Failed;
import dev.geminitools.event.GeminiEvent.Failed.Reason;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Refusal;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@ExtendWith(OutputCaptureExtension.class)
class FailureEventTests extends AbstractGeminiTests {

	static Stream<Arguments> failures() {
		return Stream.of(Arguments.of(Reply.blockedPrompt("SAFETY"), Reason.BLOCKED),
				Arguments.of(Reply.empty().withFinishReason("SPII"), Reason.BLOCKED),
				Arguments.of(Reply.empty().withFinishReason("RECITATION"), Reason.BLOCKED),
				Arguments.of(Reply.error(503, "Secret"), Reason.UNAVAILABLE),
				Arguments.of(Reply.rateLimited(Duration.ofHours(1)), Reason.UNAVAILABLE),
				Arguments.of(Reply.disconnect(), Reason.UNAVAILABLE),
				Arguments.of(Reply.dailyQuotaExceeded(Duration.ofSeconds(1)), Reason.QUOTA),
				Arguments.of(Reply.refusal(Refusal.SPENDING_CAP), Reason.QUOTA),
				Arguments.of(Reply.empty().withFinishReason("MAX_TOKENS"), Reason.LIMIT),
				Arguments.of(Reply.call("secret", "{}"), Reason.NO_ANSWER),
				Arguments.of(Reply.empty().withFinishReason("OTHER"), Reason.NO_ANSWER),
				Arguments.of(Reply.error(403, "Secret"), Reason.INTERNAL));
	}

	@ParameterizedTest
	@MethodSource("failures")
	void failureIsTheLastEventAndHasNoTextOfGeminis(Reply reply, Reason reason) {
		this.gemini.respondWith((request) -> reply);
		Failed failed = failureOf(GeminiEvents.forPage(ask().tools(this.weather)));
		assertThat(JsonMapper.shared().writeValueAsString(failed.withDetails())).isEqualTo(
				text("{'kind':'Failed','id':'%s','reason':'%s','toolsRan':false}".formatted(failed.id(), reason)));
	}

	@Test
	void eachSubscriptionSaysWhetherItsToolsRan() {
		this.gemini.enqueue(CALL_WEATHER, Reply.error(403, "No"), Reply.error(403, "No"));
		Flux<GeminiEvent> events = GeminiEvents.forPage(ask().tools(this.weather));
		assertThat(failureOf(events).toolsRan()).isTrue();
		assertThat(failureOf(events).toolsRan()).isFalse();
	}

	@Test
	void toolThatEndsTheRequestHasRunAndItsExceptionIsOnlyInTheLog(CapturedOutput output) {
		this.gemini.enqueue(Reply.call("pay", "{}"));
		ToolCallback pay = new ToolCallback() {

			@Override
			public ToolDefinition getToolDefinition() {
				return new DefaultToolDefinition("pay", "Pays", "{\"type\":\"object\"}");
			}

			@Override
			public String call(String input) {
				throw new UnsupportedOperationException("Card 4111-1111");
			}

		};
		Failed failed = failureOf(GeminiEvents.forPage(ask().tools(pay)));
		assertThat(failed).returns(Reason.INTERNAL, Failed::reason).returns(true, Failed::toolsRan);
		assertThat(failed.cause()).hasMessage("Card 4111-1111");
		assertThat(JsonMapper.shared().writeValueAsString(failed)).doesNotContain("Card");
		assertThat(output).containsSubsequence("INTERNAL (id " + failed.id() + ")", "Card 4111-1111");
	}

	@Test
	void spentBudgetIsALimit() {
		this.gemini.enqueue(CALL_WEATHER.withUsage(600, 100));
		assertThat(failureOf(
				GeminiEvents.forPage(ask().tools(this.weather).advisors(GeminiAdvisorParams.tokenBudget(10)))))
			.returns(Reason.LIMIT, Failed::reason)
			.returns(false, Failed::toolsRan);
	}

	@Test
	void typedAnswerThatStaysWrongIsNoAnswer() {
		this.gemini.respondWith((request) -> Reply.text("{\"days\":\"many\"}"));
		assertThat(failureOf(GeminiEvents.forPage(ask(), Stay.class)).reason()).isEqualTo(Reason.NO_ANSWER);
		assertThat(failureOf(GeminiEvents.forPage(ask(), new ParameterizedTypeReference<List<Stay>>() {
		})).reason()).isEqualTo(Reason.NO_ANSWER);
	}

	@Test
	void streamStillSignalsTheError() {
		this.gemini.enqueue(Reply.blockedPrompt("SAFETY"));
		assertThatExceptionOfType(GeminiPromptBlockedException.class)
			.isThrownBy(() -> GeminiEvents.stream(ask()).blockLast(Delivery.PATIENCE));
	}

	private static Failed failureOf(Flux<GeminiEvent> stream) {
		List<GeminiEvent> events = stream.collectList().block(Delivery.PATIENCE);
		assertThat(events).map(GeminiEvent::kind)
			.endsWith("Failed")
			.containsOnlyOnce("Failed")
			.doesNotContain("Finished");
		return (Failed) events.get(events.size() - 1);
	}

	record Stay(int days) {

	}

}
