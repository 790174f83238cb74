package dev.geminitools.execution;

import java.util.List;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.model.Generation;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import dev.geminitools.error.GeminiToolLimitException;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class CallLimitTests extends AbstractExecutionTests {

	private static final String REPORTED = "spring.ai.tools.limits.on-limit-exceeded=return_error_response";

	private static final String TWO_OF_EACH = "spring.ai.tools.limits.max-calls-per-tool-default=2";

	private ApplicationContextRunner limited(boolean parallel, String... limits) {
		return application(limits).withPropertyValues("gemini-tools.execution[0].match=*",
				"gemini-tools.execution[0].parallel=" + parallel);
	}

	@ParameterizedTest
	@CsvSource({ "CALL,false", "CALL,true", "STREAM,false", "STREAM,true" })
	void callOverALimitNeverStartsAndIsAnError(Delivery delivery, boolean parallel) {
		this.gemini.enqueue(calls("a"), calls("a", "a", "b"), DONE);
		run(limited(parallel, TWO_OF_EACH, REPORTED), (ask) -> delivery.content(ask.tools(tool("a"), tool("b"))));
		assertThat(this.ran).containsExactlyInAnyOrder("a", "a", "b");
		assertThat(results()).map((result) -> result.has("error")).containsExactly(false, false, true, false);
		assertThat(results().get(2).path("error").asString()).startsWith("Not run. Tool call limit (2)");
	}

	@ParameterizedTest
	@CsvSource({ "CALL,false", "CALL,true", "STREAM,false", "STREAM,true" })
	void limitThatEndsTheLoopKeepsSpringAisAnswerAndPartialResults(Delivery delivery, boolean parallel) {
		this.gemini.enqueue(calls("a", "a", "a", "b"));
		run(limited(parallel, TWO_OF_EACH), (ask) -> {
			Generation answer = delivery.lastResponse(ask.tools(tool("a"), tool("b"))).getResult();
			assertThat(answer.getOutput().getText()).startsWith("Tool call limit (2) exceeded for tool 'a'");
			assertThat(answer.getMetadata().<List<Object>>get("partialToolResponses")).hasSize(2);
		});
		assertThat(this.ran).containsExactly("a", "a");
	}

	@ParameterizedTest
	@CsvSource({ "CALL,max-calls-per-tool-default,a", "STREAM,max-calls-per-tool-default,a",
			"CALL,max-total-tool-calls,", "STREAM,max-total-tool-calls," })
	void modelThatKeepsCallingPastALimitIsStopped(Delivery delivery, String limit, String tool) {
		this.gemini.respondWith((request) -> calls("a"));
		run(application(REPORTED, "spring.ai.tools.limits." + limit + "=2"),
				(ask) -> assertThatExceptionOfType(GeminiToolLimitException.class)
					.isThrownBy(() -> delivery.content(ask.tools(tool("a"))))
					.withMessageContaining(limit)
					.returns(tool, GeminiToolLimitException::getToolName)
					.returns(2, GeminiToolLimitException::getLimit));
		assertThat(this.ran).hasSize(2);
		assertThat(this.gemini.requests()).hasSize(5);
	}

	@ParameterizedTest
	@EnumSource
	void typedRequestAtALimitFailsWithThatLimit(Delivery delivery) {
		this.gemini.respondWith((request) -> calls("a"));
		run(application(TWO_OF_EACH),
				(ask) -> assertThatExceptionOfType(GeminiToolLimitException.class)
					.isThrownBy(() -> delivery.entity(ask.tools(tool("a")), Answer.class))
					.withMessageContaining("limit of 2 calls of tool 'a'"));
	}

	record Answer(String text) {
	}

}
