package dev.geminitools.chat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.observation.ChatModelObservationContext;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Refusal;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * What an observation and the counters tell of a request that was sent several times.
 */
class ObservedRequestTests extends AbstractGeminiTests {

	private final List<String> events = new CopyOnWriteArrayList<>();

	private final MeterRegistry meters = new SimpleMeterRegistry();

	private GeminiChatModelBuilder observed() {
		ObservationRegistry observations = ObservationRegistry.create();
		observations.observationConfig().observationHandler(new ObservationHandler<>() {

			@Override
			public boolean supportsContext(Observation.Context context) {
				return context instanceof ChatModelObservationContext;
			}

			@Override
			public void onEvent(Observation.Event event, Observation.Context context) {
				ObservedRequestTests.this.events.add(event.getContextualName());
			}

		});
		return model().observationRegistry(observations).meterRegistry(() -> this.meters);
	}

	@ParameterizedTest
	@EnumSource
	void eachReasonToSendAgainIsAnEvent(Delivery delivery) {
		this.gemini.enqueue(Reply.error(429, "Slow down"), Reply.error(503, "Overloaded"),
				Reply.refusal(Refusal.INVALID_ARGUMENT), Reply.call("secret", "{}"), Reply.text("ok"));
		RecordingTool list = RecordingTool.of("list",
				text("{'type':'object','properties':{'a':{'type':'array','maxItems':500}}}"));
		delivery.content(ask(observed().fallbackModels(List.of("gemini-3.6-flash"))).tools(list));
		assertThat(this.events).containsExactly("gemini.retry: rate-limit",
				"gemini.fallback: server-error, to gemini-3.6-flash", "gemini.repair: schema-bounds",
				"gemini.correction: unknown-tool");
	}

	@ParameterizedTest
	@EnumSource
	void tokensOfEveryAttemptAreCountedByType(Delivery delivery) {
		this.gemini.enqueue(Reply.empty().withUsage(50, 0).withThoughtTokens(400),
				CALL_WEATHER.withUsage(50, 5).withThoughtTokens(200).withCachedTokens(30),
				Reply.stream("o", "k").withUsage(60, 2).withThoughtTokens(300).withToolUseTokens(7));
		delivery.content(ask(observed()).tools(this.weather));
		assertThat(Stream.of("thought", "cached", "tool-use")
			.map((type) -> this.meters.get("gemini.tools.tokens")
				.tags("type", type, "model", GEMINI_3)
				.counter()
				.count()))
			.containsExactly(900.0, 30.0, 7.0);
	}

}
