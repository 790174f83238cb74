package dev.geminitools.chat;

import java.time.Duration;
import java.util.List;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.core.retry.RetryPolicy;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Refusal;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * An overloaded model gives way to the next.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
class FallbackTests extends AbstractGeminiTests {

	private final Delivery delivery;

	FallbackTests(Delivery delivery) {
		this.delivery = delivery;
	}

	private static final String SECOND = "gemini-3.6-flash";

	private static final String THIRD = "gemini-3.8-flash";

	private static final Reply BUSY = Reply.error(503, "The model is overloaded.");

	private final SimpleMeterRegistry meters = new SimpleMeterRegistry();

	private GeminiChatModelBuilder with(String... fallbacks) {
		return model().fallbackModels(List.of(fallbacks))
			.meterRegistry(() -> this.meters)
			.retryPolicy(RetryPolicy.builder().maxRetries(4).delay(Duration.ofMillis(1)).build());
	}

	private List<String> models() {
		return this.gemini.requests().stream().map(RecordedRequest::model).toList();
	}

	@Test
	void spendingCapDoesNotFallBack() {
		this.gemini.enqueue(Reply.refusal(Refusal.SPENDING_CAP));
		assertThatExceptionOfType(GeminiTransientApiException.class)
			.isThrownBy(() -> model().fallbackModels(List.of("gemini-3.6-flash")).build().call("Go"));
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@Test
	void eachModelGetsOneRetryAndTheLastGetsTheRest() {
		this.gemini.respondWith((request) -> BUSY);
		assertThatExceptionOfType(GeminiTransientApiException.class)
			.isThrownBy(() -> this.delivery.content(ask(with(SECOND, THIRD))));
		assertThat(models()).containsExactly(GEMINI_3, GEMINI_3, SECOND, SECOND, THIRD, THIRD, THIRD);
	}

	@Test
	void responseNamesTheModelThatAnsweredAndACounterShowsIt() {
		this.gemini.enqueue(Reply.rateLimited(Duration.ZERO), Reply.rateLimited(Duration.ZERO), Reply.text("ok"));
		assertThat(this.delivery.lastResponse(ask(with(SECOND))).getMetadata().getModel()).isEqualTo(SECOND);
		assertThat(this.meters.get("gemini.tools.fallbacks")
			.tags("reason", "rate-limit", "model", SECOND)
			.counter()
			.count()).isEqualTo(1);
	}

	@Test
	void dailyQuotaAndLongDelayFallBackAtOnce() {
		this.gemini.enqueue(Reply.dailyQuotaExceeded(Duration.ofSeconds(1)), Reply.rateLimited(Duration.ofMinutes(10)),
				Reply.text("ok"));
		assertThat(this.delivery.content(ask(with(SECOND, THIRD)))).isEqualTo("ok");
		assertThat(models()).containsExactly(GEMINI_3, SECOND, THIRD);
	}

	@Test
	void otherFailuresStayOnTheModel() {
		this.gemini.enqueue(Reply.error(500, "Oops"), Reply.disconnect(), Reply.error(500, "Oops"), Reply.text("ok"));
		assertThat(this.delivery.content(ask(with(SECOND)))).isEqualTo("ok");
		assertThat(models()).containsOnly(GEMINI_3);
	}

	@Test
	void modelThatCannotServeTheRequestIsSkipped() {
		this.gemini.enqueue(BUSY, BUSY, BUSY, BUSY, Reply.text("ok"));
		assertThat(this.delivery.content(ask(with("models/" + GEMINI_3, GEMINI_2, SECOND, "gemma-3-27b-it"))
			.tools(this.weather, BuiltinTools.googleSearch()))).isEqualTo("ok");
		assertThat(models()).containsExactly(GEMINI_3, GEMINI_3, SECOND, SECOND, SECOND);
	}

	@Test
	void eachModelIsPlannedWithItsOwnFlags() {
		this.gemini.enqueue(BUSY, BUSY, Reply.text("{\"name\":\"Oslo\"}"));
		assertThat(this.delivery.entity(ask(with(GEMINI_2)).tools(BuiltinTools.googleSearch())
			.advisors(GeminiAdvisorParams.outputMode(OutputMode.AUTO)), City.class)).isEqualTo(new City("Oslo"));
		assertThat(sent(0, "/generationConfig").has("responseJsonSchema")).isTrue();
		assertThat(sent("/generationConfig").has("responseJsonSchema")).isFalse();
		assertThat(sent("/contents").toString()).contains("JSON Schema");
	}

	@Test
	void toolLoopStaysOnItsFallbackAndTheNextQuestionStartsOver() {
		this.gemini.enqueue(CALL_WEATHER, BUSY, BUSY, Reply.call("weather", "{\"city\":\"Rome\"}"), Reply.text("a"),
				Reply.text("b"));
		ChatClient chat = chat(with(SECOND, THIRD));
		assertThat(this.delivery.content(chat.prompt("Go").tools(this.weather))).isEqualTo("a");
		assertThat(this.delivery.content(chat.prompt("Again"))).isEqualTo("b");
		assertThat(models()).containsExactly(GEMINI_3, GEMINI_3, GEMINI_3, SECOND, SECOND, GEMINI_3);
		assertThat(this.weather.inputs()).containsExactly("{\"city\":\"Oslo\"}", "{\"city\":\"Rome\"}");
		assertThat(sent(3, "/contents/1/parts/0/thoughtSignature"))
			.isNotEqualTo(sent(1, "/contents/1/parts/0/thoughtSignature"));
	}

	@Test
	void toolLoopStaysOnItsFallbackWhenAMemoryInsideDropsItsCalls() {
		this.gemini.enqueue(Reply.dailyQuotaExceeded(Duration.ofSeconds(1)), CALL_WEATHER, CALL_WEATHER, CALL_WEATHER,
				CALL_WEATHER, Reply.text("ok"));
		ChatMemory memory = MessageWindowChatMemory.builder().maxMessages(5).build();
		this.delivery.content(ask(with(SECOND)).tools(this.weather)
			.advisors(GeminiAdvisorParams.toolExecution())
			.advisors(MessageChatMemoryAdvisor.builder(memory).order(0).build())
			.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1")));
		assertThat(models()).containsExactly(GEMINI_3, SECOND, SECOND, SECOND, SECOND, SECOND);
	}

	@Test
	void correctionsOfTheFirstModelAreNotSentToTheNext() {
		this.gemini.enqueue(Reply.call("weather", "{}"), BUSY, BUSY, Reply.text("ok"));
		assertThat(this.delivery.content(ask(with(SECOND)).tools(this.weather))).isEqualTo("ok");
		assertThat(sent("/contents")).hasSize(1);
	}

	@Test
	void streamThatHasDeliveredDoesNotFallBack() {
		this.gemini.respondWith((request) -> GEMINI_3.equals(request.model())
				? Reply.text("Half").thenError(503, "Busy") : Reply.text("ok"));
		if (this.delivery == Delivery.STREAM) {
			assertThatExceptionOfType(GeminiTransientApiException.class)
				.isThrownBy(() -> this.delivery.content(ask(with(SECOND))));
			assertThat(models()).containsExactly(GEMINI_3);
		}
		else {
			assertThat(this.delivery.content(ask(with(SECOND)))).isEqualTo("ok");
		}
	}

	@Test
	void cachedContentStaysWithItsModel() {
		this.gemini.enqueue(BUSY, BUSY, Reply.text("ok"));
		this.delivery.content(ask(with(SECOND))
			.options(GoogleGenAiChatOptions.builder().useCachedContent(true).cachedContentName("cachedContents/a")));
		assertThat(models()).containsOnly(GEMINI_3);
	}

	@Test
	void fallbackThatGeminiSaysCannotServeTheRequestIsSkipped() {
		this.gemini.enqueue(BUSY, BUSY, Reply.error(404, "models/retired is not found."),
				Reply.error(400, "Thinking level is not supported for this model."), Reply.text("ok"));
		assertThat(this.delivery.content(ask(with("retired", SECOND, THIRD)))).isEqualTo("ok");
		assertThat(models()).containsExactly(GEMINI_3, GEMINI_3, "retired", SECOND, THIRD);
	}

	@Test
	void otherRefusalsAreReported() {
		Reply missing = Reply.error(404, "The model is not found.");
		this.gemini.enqueue(missing, BUSY, BUSY, Reply.error(400, "Bad"), BUSY, BUSY, missing, missing);
		for (String reason : List.of("not found", "Bad", "not found")) {
			assertThatExceptionOfType(GeminiApiException.class)
				.isThrownBy(() -> this.delivery.content(ask(with(SECOND, THIRD))))
				.withMessageContaining(reason);
		}
		assertThat(models()).containsExactly(GEMINI_3, GEMINI_3, GEMINI_3, SECOND, GEMINI_3, GEMINI_3, SECOND, THIRD);
	}

	@Test
	void overloadThatIsNotRetriedFallsBackAtOnce() {
		this.gemini.enqueue(BUSY, Reply.text("ok"));
		assertThat(this.delivery.content(ask(with(SECOND).transientStatus((status) -> false)))).isEqualTo("ok");
		assertThat(models()).containsExactly(GEMINI_3, SECOND);
	}

	@Test
	void modelThatIsListedTwiceIsTriedOnce() {
		this.gemini.enqueue(BUSY, BUSY, BUSY, BUSY, Reply.text("ok"));
		this.delivery.content(ask(with(SECOND, "models/" + SECOND, THIRD)));
		assertThat(models()).containsExactly(GEMINI_3, GEMINI_3, SECOND, SECOND, THIRD);
	}

	@Test
	void fallbackGetsTheSameOptions() {
		this.gemini.enqueue(BUSY, BUSY, Reply.text("red"));
		this.delivery.content(ask(with(SECOND)).system("Be brief")
			.options(GoogleGenAiChatOptions.builder()
				.temperature(0.2)
				.topP(0.5)
				.maxOutputTokens(9)
				.thinkingBudget(128)
				.responseSchema(text("{'type':'string','enum':['red']}"))
				.responseMimeType("text/x.enum")));
		assertThat(sent("")).isEqualTo(sent(0, ""));
	}

	@Test
	void typedToolLoopWithAMemoryInsideIsCorrectedAndRepairedOnItsFallback() {
		this.gemini.enqueue(BUSY, BUSY, Reply.call("weather", "{}"), CALL_WEATHER,
				Reply.refusal(Refusal.CORRUPTED_SIGNATURE), Reply.call("final_answer", "{}"),
				Reply.call("final_answer", "{\"name\":\"Oslo\"}"), Reply.text("Yes."));
		ChatClient chat = ChatClient.builder(with(SECOND, THIRD).build())
			.defaultTools(this.weather)
			.defaultAdvisors(
					MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build()).order(0).build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.build();
		assertThat(this.delivery.entity(chat.prompt("Go").advisors(GeminiAdvisorParams.outputMode(OutputMode.TOOL)),
				City.class))
			.isEqualTo(new City("Oslo"));
		assertThat(this.delivery.content(chat.prompt("Sure?"))).isEqualTo("Yes.");
		assertThat(models()).containsExactly(GEMINI_3, GEMINI_3, SECOND, SECOND, SECOND, SECOND, SECOND, GEMINI_3);
		assertThat(this.weather.inputs()).hasSize(1);
		assertThat(sent("/contents").findValuesAsString("text")).containsExactly("Go", "{\"name\":\"Oslo\"}", "Sure?");
	}

	record City(String name) {
	}

}
