package dev.geminitools.execution;

import dev.geminitools.error.GeminiFailure;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.ai.chat.client.ChatClient;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.ai.document.Document;
import org.springframework.ai.chat.messages.Message;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.core.io.ByteArrayResource;
import static org.assertj.core.api.Assertions.assertThat;
import reactor.core.publisher.Mono;
import java.util.Arrays;
import org.junit.jupiter.params.provider.ValueSource;
import dev.geminitools.advisor.GeminiAdvisorParams;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeTypeUtils;
import static org.assertj.core.api.Assertions.catchThrowable;
import org.springframework.ai.support.ToolCallbacks;
import tools.jackson.databind.json.JsonMapper;
import org.springframework.ai.chat.model.MessageAggregator;
import dev.geminitools.advisor.GeminiApprovals;
import org.springframework.ai.tool.annotation.Tool;
import org.junit.jupiter.params.provider.EnumSource;
import java.util.function.UnaryOperator;
import java.util.concurrent.Executors;
import org.junit.jupiter.params.ParameterizedTest;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import java.util.ArrayList;
import java.util.concurrent.CountDownLatch;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import dev.geminitools.support.Delivery;
import tools.jackson.databind.PropertyNamingStrategies;
import dev.geminitools.error.GeminiApprovalNeededException;
import reactor.core.publisher.Sinks;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.chat.client.advisor.SimpleLoggerAdvisor;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.aop.framework.ProxyFactory;
import java.util.List;
import java.lang.ref.WeakReference;
import dev.geminitools.test.Reply;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.client.ChatClientResponse;
import reactor.core.publisher.Flux;
import org.springframework.ai.model.tool.ToolCallConfirmationPolicy;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.ai.chat.messages.UserMessage;
import reactor.core.scheduler.Schedulers;
import org.junit.jupiter.api.Test;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.ParameterizedTypeReference;
import tools.jackson.databind.JsonNode;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.junit.jupiter.params.provider.CsvSource;
import java.time.Duration;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.AdvisorParams;

/**
 * A call that needs a confirmation runs neither unasked nor twice, however the application is put together.
 */
@SuppressWarnings("removal")
class ConfirmationEveryWayOn21Tests extends AbstractApprovalOn21Tests {

	@Test
	void ownManagerBeanUsesTheApprovalUp() {
		this.gemini.enqueue(PAY);
		application().withBean("mine", ToolCallingManager.class, () -> ToolCallingManager.builder().build()).run((context) -> {
			Wire tools = new Wire(this.ran);
			ChatClient chat = context.getBean(ChatClient.Builder.class).defaultTools(tools).build();
			ChatResponse paused = chat.prompt("Pay").call().chatResponse();
			ToolCallingManager manager = context.getBean(ToolCallingManager.class);
			Prompt prompt = new Prompt("Pay", Way.optionsOf(context.getBean(ChatModel.class), tools));
			manager.executeToolCalls(prompt, paused, allowAll(paused));
			assertRefused(GeminiApprovalException.Reason.ALREADY_RESUMED, () -> manager.executeToolCalls(prompt, paused, allowAll(paused)));
			assertRefused(GeminiApprovalException.Reason.ALREADY_RESUMED, () -> resume(chat, paused).call().content());
		});
		assertThat(this.ran).containsExactly("pay 60");
	}

	void userControlled(ChatClient chat, ToolCallingManager manager, Object tools) {
		ToolCallingChatOptions options = ToolCallingChatOptions.builder().toolCallbacks(ToolCallbacks.from(tools)).build();
		ChatResponse response = chat.prompt("Go").options(options.mutate())
			.advisors(AdvisorParams.toolCallingAdvisorAutoRegister(false)).call().chatResponse();
		manager.executeToolCalls(new Prompt("Go", options), response);
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void modelInsideAWrapperBeanAsksFirst(boolean injected) {
		this.gemini.enqueue(PAY);
		application(CONFIRM_PAY).withBean("wrapped", ChatModel.class, () -> new Wrapper(model().build()), (definition) -> definition.setPrimary(true)).run((context) -> {
			ChatResponse paused = builder(context, injected).build().prompt("Pay").call().chatResponse();
			assertThat(this.ran).isEmpty();
			assertThat(GeminiApprovals.find(context.getBean(ChatModel.class), idOf(paused))).isPresent();
		});
	}

	@ParameterizedTest
	@CsvSource({ "true,GeminiApprovalNeededException", "false,ToolCallConfirmationRequiredException" })
	void loopAroundAChatClientAsksFirst(boolean injected, String pause) {
		this.gemini.enqueue(PAY);
		application(CONFIRM_PAY).run((context) -> assertThat(catchThrowable(() -> userControlled(
				injected ? context.getBean(ChatClient.Builder.class).build() : ChatClient.create(context.getBean(ChatModel.class)),
				ToolCallingManager.builder().build(), this.till)).getClass().getSimpleName()).isEqualTo(pause));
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
			ToolCallDecisions allow = ToolCallDecisions.of(ToolCallDecision.allow(forAlice.getResult().getOutput().getToolCalls().get(0).id()));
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
		public ChatResponse call(Prompt prompt) { return this.delegate.call(prompt); }
		public Flux<ChatResponse> stream(Prompt prompt) { return this.delegate.stream(prompt); }
		public ChatOptions getOptions() { return this.delegate.getOptions(); }
	}

}
