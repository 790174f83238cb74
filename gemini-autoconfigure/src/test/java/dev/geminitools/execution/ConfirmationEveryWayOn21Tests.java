package dev.geminitools.execution;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallConfirmationPolicy;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import reactor.core.publisher.Flux;

import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * A call that needs a confirmation runs neither unasked nor twice, however the
 * application is put together.
 */
@SuppressWarnings("removal")
class ConfirmationEveryWayOn21Tests extends AbstractApprovalOn21Tests {

	@Test
	void ownManagerBeanUsesTheApprovalUp() {
		this.gemini.enqueue(PAY);
		application().withBean("mine", ToolCallingManager.class, () -> ToolCallingManager.builder().build())
			.run((context) -> {
				Wire tools = new Wire(this.ran);
				ChatClient chat = context.getBean(ChatClient.Builder.class).defaultTools(tools).build();
				ChatResponse paused = chat.prompt("Pay").call().chatResponse();
				ToolCallingManager manager = context.getBean(ToolCallingManager.class);
				Prompt prompt = new Prompt("Pay", Way.optionsOf(context.getBean(ChatModel.class), tools));
				manager.executeToolCalls(prompt, paused, allowAll(paused));
				assertRefused(GeminiApprovalException.Reason.ALREADY_RESUMED,
						() -> manager.executeToolCalls(prompt, paused, allowAll(paused)));
				assertRefused(GeminiApprovalException.Reason.ALREADY_RESUMED,
						() -> resume(chat, paused).call().content());
			});
		assertThat(this.ran).containsExactly("pay 60");
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void modelInsideAWrapperBeanAsksFirst(boolean injected) {
		this.gemini.enqueue(PAY);
		application(CONFIRM_PAY)
			.withBean("wrapped", ChatModel.class, () -> new Wrapper(model().build()),
					(definition) -> definition.setPrimary(true))
			.run((context) -> {
				ChatResponse paused = builder(context, injected).build().prompt("Pay").call().chatResponse();
				assertThat(this.ran).isEmpty();
				assertThat(GeminiApprovals.find(context.getBean(ChatModel.class), idOf(paused))).isPresent();
			});
	}

	@ParameterizedTest
	@CsvSource({ "true,GeminiApprovalNeededException", "false,ToolCallConfirmationRequiredException" })
	void loopAroundAChatClientAsksFirst(boolean injected, String pause) {
		this.gemini.enqueue(PAY);
		application(CONFIRM_PAY).run((context) -> assertThat(catchThrowable(() -> runOneRoundByHand(
				injected ? context.getBean(ChatClient.Builder.class).build()
						: ChatClient.create(context.getBean(ChatModel.class)),
				ToolCallingManager.builder().build(), this.till))
			.getClass()
			.getSimpleName()).isEqualTo(pause));
		assertThat(this.ran).isEmpty();
	}

	@Test
	void plainManagerIsRefusedWhenItIsUnknownWhoseApprovalItHas() {
		this.gemini.enqueue(PAY, PAY);
		application(CONFIRM_PAY).run((context) -> {
			ChatModel model = context.getBean(ChatModel.class);
			Prompt alice = new Prompt("Alice", Way.optionsOf(model, this.till));
			ChatResponse forAlice = model.call(alice);
			ChatResponse forBob = model.call(new Prompt("Bob", alice.getOptions()));
			ToolCallDecisions allow = ToolCallDecisions
				.of(ToolCallDecision.allow(forAlice.getResult().getOutput().getToolCalls().get(0).id()));
			assertThatExceptionOfType(GeminiRequestException.class)
				.isThrownBy(() -> ToolCallingManager.builder().build().executeToolCalls(alice, forAlice, allow))
				.withMessageContaining("whose approval");
			context.getBean(ToolCallingManager.class).executeToolCalls(alice, forAlice, allow);
			assertThat(GeminiApprovals.find(model, idOf(forBob))).isPresent();
		});
		assertThat(this.ran).containsExactly("pay 60");
	}

	@ParameterizedTest
	@CsvSource({ "CALL,true", "STREAM,true", "STREAM,false" })
	void policySeesTheCaller(Delivery delivery, boolean injected) {
		this.gemini.enqueue(PAY);
		ToolCallConfirmationPolicy interns = (call, metadata) -> "lamps".equals(MDC.get("tenant"))
				&& "intern".equals(SecurityContextHolder.getContext().getAuthentication().getName());
		SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("intern", ""));
		MDC.put("tenant", "lamps");
		try {
			application().withBean(ToolCallConfirmationPolicy.class, () -> interns)
				.run((context) -> delivery.lastResponse(builder(context, injected).build().prompt("Pay")));
		}
		finally {
			SecurityContextHolder.clearContext();
			MDC.clear();
		}
		assertThat(this.ran).isEmpty();
	}

	record Wire(List<String> ran) {
		@Tool(description = "Pays", requiresConfirmation = true)
		String pay(int amount) {
			this.ran.add("pay " + amount);
			return "Paid";
		}
	}

	record Wrapper(ChatModel delegate) implements ChatModel {
		@Override
		public ChatResponse call(Prompt prompt) {
			return this.delegate.call(prompt);
		}

		@Override
		public Flux<ChatResponse> stream(Prompt prompt) {
			return this.delegate.stream(prompt);
		}

		@Override
		public ChatOptions getOptions() {
			return this.delegate.getOptions();
		}
	}

}
