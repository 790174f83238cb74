package dev.geminitools.chat;

import java.util.List;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.observation.ChatModelMeterObservationHandler;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Replies that end with STOP and yet hold no answer.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
@ExtendWith(OutputCaptureExtension.class)
class HollowReplyTests extends AbstractGeminiTests {

	private final Delivery delivery;

	HollowReplyTests(Delivery delivery) {
		this.delivery = delivery;
	}

	@Test
	void emptyReplyIsAskedForAgainWithoutRunningAToolAgain() {
		this.gemini.enqueue(CALL_WEATHER, Reply.empty(), Reply.thought("Hm"), Reply.text("Cold."));
		assertThat(this.delivery.content(ask().tools(this.weather))).isEqualTo("Cold.");
		assertThat(this.weather.inputs()).hasSize(1);
		assertThat(sent(2, "/contents/3/parts/0/text").asString()).contains("was empty");
	}

	@Test
	void blankReplyIsNotShown() {
		this.gemini.enqueue(Reply.text("\n"), Reply.text("Cold."));
		assertThat(this.delivery.content(ask())).isEqualTo("Cold.");
	}

	@Test
	void textThatStaysEmptyIsReturnedWithAWarning(CapturedOutput output) {
		this.gemini.enqueue(Reply.empty(), Reply.empty(), Reply.empty());
		assertThat(this.delivery.content(ask())).isEmpty();
		assertThat(output).containsOnlyOnce("answer is empty");
	}

	@ParameterizedTest
	@CsvSource({ "PROMPTED,true", "NATIVE,true", "TOOL,true", "NATIVE,false", "TOOL,false" })
	void typedAnswerThatStaysEmptyFails(OutputMode mode, boolean validate) {
		this.gemini.enqueue(Reply.empty(), Reply.thought("Hm"), Reply.empty());
		assertThatExceptionOfType(GeminiOutputException.class)
			.isThrownBy(() -> this.delivery.entity(
					ask(model().validateOutput(validate)).advisors(GeminiAdvisorParams.outputMode(mode)), City.class))
			.withMessageContaining("empty");
	}

	@Test
	void emptyReplyLeavesANativeAnswerItsTools() {
		this.gemini.enqueue(Reply.empty(), CALL_WEATHER, Reply.text("{\"name\":\"Oslo\"}"));
		assertThat(this.delivery
			.entity(ask().tools(this.weather).advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE)), City.class))
			.isEqualTo(new City("Oslo"));
		assertThat(this.weather.inputs()).hasSize(1);
	}

	@Test
	void imageWithoutTextIsAnAnswer() {
		this.gemini.enqueue(Reply.parts(text("{'inlineData':{'mimeType':'image/png','data':'AQI='}}")));
		assertThat(this.delivery.content(ask())).isEmpty();
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@ParameterizedTest
	@ValueSource(strings = { "print(default_api.weather())", " print(default_api.weather(city=\"Os) \\\" lo\"))\n",
			"```tool_code\nprint(default_api.weather(city = 'Oslo'))\n```", "default_api.weather(city=str(1))",
			"```print(default_api.weather())```",
			"```tool_code\nprint(default_api.weather())\n```\n```tool_code\nprint(default_api.weather())\n```",
			"```python\nprint(default_api.weather())\nprint(default_api.weather())\n```" })
	void callWrittenAsTextIsMalformedAndNeverShown(String code) {
		this.gemini.enqueue(Reply.stream(code.split("(?<=\\G.{3})")), CALL_WEATHER, Reply.text("Cold."));
		assertThat(this.delivery.content(ask().tools(this.weather))).isEqualTo("Cold.");
		assertThat(sent(1, "/contents/1/parts/0/text").asString()).contains("not as text or code");
		this.gemini.enqueue(Reply.text(code));
		assertThatExceptionOfType(GeminiFinishException.class)
			.isThrownBy(() -> this.delivery.content(ask(model().maxCorrections(0)).tools(this.weather)))
			.withMessageContainingAll("MALFORMED_FUNCTION_CALL", "written as text");
	}

	@ParameterizedTest
	@ValueSource(strings = { "Use print(default_api.weather())", "print(default_api.weather()) prints it (once)",
			"print(default_api.other())", "```python\nprint(default_api.weather())\nx = 1\n```", "print", "```",
			"print(default_api.weather(" })
	void textThatOnlyContainsSuchCodeIsText(String text) {
		this.gemini.enqueue(Reply.stream(text.split("(?<=\\G.{3})")));
		assertThat(this.delivery.content(ask().tools(this.weather))).isEqualTo(text);
	}

	@Test
	void heldTextBeforeARealCallIsShown() {
		this.gemini.enqueue(Reply.text("print").andCall("weather", "{\"city\":\"Oslo\"}"), Reply.text("ed"));
		assertThat(this.delivery.content(ask().tools(this.weather)))
			.isEqualTo((this.delivery != Delivery.STREAM) ? "ed" : "printed");
	}

	@Test
	void modelIsToldWhatTheUserHasSeenOfAMalformedReply() {
		this.gemini.enqueue(Reply.text("Let me look. ").withFinishReason("MALFORMED_FUNCTION_CALL"), CALL_WEATHER,
				Reply.text("Cold."));
		String answer = this.delivery.content(ask().tools(this.weather));
		List<String> texts = sent("/contents").findValuesAsString("text");
		if (this.delivery == Delivery.STREAM) {
			assertThat(answer).isEqualTo("Let me look. Cold.");
			assertThat(texts).containsOnlyOnce("Let me look. ");
			assertThat(sent("/contents/2/parts/0/text").asString()).contains("do not repeat it");
		}
		else {
			assertThat(answer).isEqualTo("Cold.");
			assertThat(texts).doesNotContain("Let me look. ");
		}
	}

	@ParameterizedTest
	@CsvSource({ "MALFORMED_FUNCTION_CALL,valid JSON,Simplify the tool",
			"UNEXPECTED_TOOL_CALL,are declared,Offer the tools", "TOO_MANY_TOOL_CALLS,a few calls,Narrow the task",
			"MISSING_THOUGHT_SIGNATURE,Go on from the results,requires-thought-signatures",
			"MALFORMED_RESPONSE,your reply again,another model" })
	void eachFinishReasonHasItsOwnAdviceAndRemedy(String reason, String advice, String remedy) {
		this.gemini.respondWith((request) -> Reply.empty().withFinishReason(reason));
		assertThatExceptionOfType(GeminiFinishException.class)
			.isThrownBy(() -> this.delivery.content(ask().tools(this.weather)))
			.withMessageContaining(remedy);
		assertThat(sent("/contents/1/parts/0/text").asString()).contains(advice);
	}

	@ParameterizedTest
	@CsvSource({ "SAFETY,safety settings", "RECITATION,own words", "LANGUAGE,a language" })
	void finalFinishReasonNamesItsRemedy(String reason, String remedy) {
		this.gemini.enqueue(Reply.empty().withFinishReason(reason));
		assertThatExceptionOfType(GeminiFinishException.class).isThrownBy(() -> this.delivery.content(ask()))
			.withMessageContaining(remedy);
	}

	@Test
	void missingSignatureAsAFinishReasonGetsPlaceholders() {
		this.gemini.enqueue(CALL_WEATHER, Reply.empty().withFinishReason("MISSING_THOUGHT_SIGNATURE"),
				Reply.text("Cold."));
		assertThat(this.delivery.content(ask(model(GEMINI_2)).tools(this.weather))).isEqualTo("Cold.");
		assertThat(sent(1, "/contents").findValues("thoughtSignature")).isEmpty();
		assertThat(sent(2, "/contents").findValues("thoughtSignature")).hasSize(1);
	}

	@Test
	void tokensOfAFailedRoundReachTheMetrics() {
		SimpleMeterRegistry meters = new SimpleMeterRegistry();
		ObservationRegistry observations = ObservationRegistry.create();
		observations.observationConfig().observationHandler(new ChatModelMeterObservationHandler(meters));
		this.gemini.enqueue(Reply.empty().withUsage(10, 1),
				Reply.text("No").withUsage(20, 2).withFinishReason("SAFETY"));
		assertThatExceptionOfType(GeminiFinishException.class)
			.isThrownBy(() -> this.delivery.content(ask(model().observationRegistry(observations))));
		assertThat(meters.get("gen_ai.client.token.usage").tag("gen_ai.token.type", "total").counter().count())
			.isEqualTo(33);
	}

	record City(String name) {
	}

}
