package dev.geminitools.execution;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.google.genai.metadata.GoogleGenAiUsage;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiBudgetException;
import dev.geminitools.error.GeminiFailure;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class BudgetTests extends AbstractExecutionTests {

	private static Reply costing(Reply reply) {
		return reply.withUsage(600, 100).withThoughtTokens(300);
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void noToolStartsOnceTheTokensAreSpent(Way way, Delivery delivery) {
		this.gemini.enqueue(costing(calls("a")), costing(calls("unknown")), costing(calls("b")));
		application("gemini-tools.budget.tokens=2500")
			.run((context) -> assertThatExceptionOfType(GeminiBudgetException.class)
				.isThrownBy(() -> way.converse(context, delivery, tool("a"), tool("b")))
				.withMessageContainingAll("2500 tokens (gemini-tools.budget.tokens)", "3000 tokens in 3 requests")
				.satisfies((ex) -> assertSpent(ex, 3000, "a")));
		assertThat(this.ran).containsExactly("a");
	}

	@ParameterizedTest
	@EnumSource
	void correctionsAndHopsCountAsRequests(Delivery delivery) {
		this.gemini.enqueue(calls("unknown"), Reply.text("Long").withContinuation("hop"));
		application("gemini-tools.budget.requests=2")
			.run((context) -> assertThatExceptionOfType(GeminiBudgetException.class)
				.isThrownBy(() -> Way.CREATED.converse(context, delivery, tool("a")))
				.returns(2, GeminiBudgetException::getRequests));
		assertThat(this.gemini.requests()).hasSize(2);
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void answerThatHasArrivedIsReturnedAndTheNextRequestStartsAnew(Way way, Delivery delivery) {
		this.gemini.enqueue(costing(calls("a")), costing(DONE), costing(calls("a")), costing(DONE));
		application("gemini-tools.budget.tokens=1500", "gemini-tools.budget.requests=2").run((context) -> {
			for (int i = 0; i < 2; i++) {
				ChatResponse answer = way.converse(context, delivery, tool("a"));
				assertThat(answer.getResult().getMetadata().getFinishReason()).isEqualTo("STOP");
			}
		});
		assertThat(this.ran).hasSize(2);
	}

	@ParameterizedTest
	@CsvSource({ "INJECTED,CALL", "INJECTED,STREAM", "CREATED,CALL", "CREATED,STREAM" })
	void requestsOwnBudgetComesBeforeTheConfiguredOne(Way way, Delivery delivery) {
		this.gemini.enqueue(costing(calls("a")), costing(calls("a")), costing(calls("a")));
		application("gemini-tools.budget.tokens=10")
			.run((context) -> assertThatExceptionOfType(GeminiBudgetException.class)
				.isThrownBy(() -> delivery.content(way.request(context, tool("a"))
					.advisors(GeminiAdvisorParams.tokenBudget(9000))
					.advisors(GeminiAdvisorParams.requestBudget(3))))
				.withMessageContaining("3 requests (gemini-tools.budget.requests)"));
		assertThat(this.ran).hasSize(2);
	}

	@ParameterizedTest
	@CsvSource({ "tokens=0,1 or more", "requests=-1,1 or more", "tokens=200k,200k" })
	void budgetThatCannotWorkIsRefused(String setting, String problem) {
		application("gemini-tools.budget." + setting)
			.run((context) -> assertThat(context).getFailure().rootCause().hasMessageContaining(problem));
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void failureOfGeminiSaysWhatTheLoopCost(Way way, Delivery delivery) {
		this.gemini.enqueue(costing(calls("a", "b")), costing(calls("unknown")), Reply.error(403, "No"));
		application().run((context) -> assertThatExceptionOfType(GeminiApiException.class)
			.isThrownBy(() -> way.converse(context, delivery, tool("a"), tool("b")))
			.satisfies((ex) -> assertSpent(ex, 2000, "a", "b")));
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void exceptionThatIsNotTheStartersSaysItToo(Way way, Delivery delivery) {
		this.gemini.enqueue(costing(calls("a")), costing(calls("own")));
		ToolCallback own = new ToolCallback() {

			@Override
			public ToolDefinition getToolDefinition() {
				return new DefaultToolDefinition("own", "Fails", "{\"type\":\"object\"}");
			}

			@Override
			public String call(String input) {
				throw new UnsupportedOperationException();
			}

		};
		application().run((context) -> assertThatExceptionOfType(UnsupportedOperationException.class)
			.isThrownBy(() -> way.converse(context, delivery, tool("a"), own))
			.satisfies(
					(ex) -> assertSpent(GeminiFailure.of(new RuntimeException(ex)).orElseThrow(), 2000, "a", "own")));
		assertThat(GeminiFailure.of(new IllegalStateException())).isEmpty();
	}

	@Test
	void converterThatFailsAfterTheLoopSaysItToo() {
		this.gemini.enqueue(costing(calls("a")), costing(calls("a")));
		ToolCallback direct = builder("a", () -> "No receipt")
			.toolMetadata(ToolMetadata.builder().returnDirect(true).build())
			.build();
		run(application(), (ask) -> {
			ask.tools(direct);
			assertThatExceptionOfType(GeminiOutputException.class)
				.isThrownBy(() -> GeminiEvents.stream(ask, Receipt.class).blockLast(Delivery.PATIENCE))
				.satisfies((ex) -> assertSpent(ex, 1000, "a"));
			assertThatExceptionOfType(GeminiOutputException.class).isThrownBy(() -> ask.call().entity(Receipt.class))
				.satisfies((ex) -> assertSpent(ex, 1000, "a"));
		});
	}

	@Test
	void everyExceptionOfTheStarterSharesTheInterface() {
		assertThat(new ClassFileImporter().importPackagesOf(GeminiFailure.class)
			.stream()
			.filter((type) -> type.isAssignableTo(TransientAiException.class)
					|| type.isAssignableTo(NonTransientAiException.class)))
			.hasSizeGreaterThan(10)
			.allMatch((type) -> type.isAssignableTo(GeminiFailure.class));
	}

	private static void assertSpent(GeminiFailure failure, int tokens, String... tools) {
		assertThat(failure.getUsage().getTotalTokens()).isEqualTo(tokens);
		assertThat(((GoogleGenAiUsage) failure.getUsage()).getThoughtsTokenCount()).isEqualTo(tokens * 3 / 10);
		assertThat(failure.getToolsThatRan()).map(ToolCall::name).containsExactly(tools);
	}

	record Receipt(int paid, String currency) {
	}

}
