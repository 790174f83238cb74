package dev.geminitools.internal.loop;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientMessageAggregator;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.util.CollectionUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import dev.geminitools.internal.execution.FinishedBatch;
import dev.geminitools.internal.execution.RequestState;
import dev.geminitools.internal.execution.ToolBatch;
import dev.geminitools.internal.execution.ToolLoop;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.support.PrivateMembers;

/**
 * Runs a streamed round's tools on the starter's threads, before Spring AI's tool advisor
 * learns that the round is over. That advisor would run them on Reactor's
 * {@code boundedElastic}, which has ten threads a core, and now only collects the result.
 * It stands right inside that advisor, and serves one request.
 */
final class RunAheadAdvisor implements StreamAdvisor {

	private static final ChatClientMessageAggregator AGGREGATOR = new ChatClientMessageAggregator();

	// A subclass of ToolCallingAdvisor that overrides one of these may run other calls
	// than it is given.
	private static final Set<String> CHANGING_METHODS = Set.of("adviseStream", "doAfterStream");

	private final ToolCallingAdvisor tools;

	private final ToolLoop loop;

	// With a memory inside the loop, a request holds only the latest results.
	private volatile List<Message> wholeTurn = List.of();

	RunAheadAdvisor(ToolCallingAdvisor tools, ToolLoop loop) {
		this.tools = tools;
		this.loop = loop;
	}

	static boolean canServe(ToolCallingAdvisor tools) {
		return Stream
			.<Class<?>>iterate(tools.getClass(), (type) -> type != ToolCallingAdvisor.class, Class::getSuperclass)
			.flatMap((type) -> Stream.of(type.getDeclaredMethods()))
			.noneMatch((method) -> CHANGING_METHODS.contains(method.getName()));
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		ChatOptions options = request.prompt().getOptions();
		// ManagerInterceptor finds the finished batch through the options' ToolLoop,
		// which other options lack.
		if (RequestState.loopIn(options) != this.loop || GeminiOptions.toolsOf(options).isEmpty()) {
			return chain.nextStream(request);
		}
		AtomicReference<@Nullable ChatResponse> round = new AtomicReference<>();
		return AGGREGATOR
			.aggregateChatClientResponse(chain.nextStream(request), (whole) -> round.set(whole.chatResponse()))
			.concatWith(Mono.defer(() -> runTools(request.prompt(), round.get())));
	}

	private Mono<ChatClientResponse> runTools(Prompt request, @Nullable ChatResponse response) {
		if (response == null || !response.hasToolCalls()
				|| !PrivateMembers.ADVISOR_CHECKER.get(this.tools).isToolCallResponse(response)) {
			return Mono.empty();
		}
		Message last = CollectionUtils.lastElement(request.getInstructions());
		Prompt prompt = (last != null && last.equals(CollectionUtils.lastElement(this.wholeTurn)))
				? new Prompt(this.wholeTurn, request.getOptions()) : request;
		List<ToolCall> calls = Objects.requireNonNull(ToolBatch.in(prompt, response)).list();
		return StarterThreads
			.supply(() -> new FinishedBatch(prompt.getInstructions(), response, calls, run(prompt, response)))
			.doOnNext(this.loop::finishedAhead)
			.then(Mono.empty());
	}

	private Supplier<ToolExecutionResult> run(Prompt prompt, ChatResponse response) {
		try {
			ToolExecutionResult result = PrivateMembers.ADVISOR_MANAGER.get(this.tools)
				.executeToolCalls(prompt, response);
			this.wholeTurn = result.conversationHistory();
			return () -> result;
		}
		catch (RuntimeException ex) {
			return () -> {
				throw ex;
			};
		}
	}

	@Override
	public String getName() {
		return "Gemini Run Ahead Advisor";
	}

	@Override
	public int getOrder() {
		return this.tools.getOrder();
	}

}
