package dev.geminitools.internal.loop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientAttributes;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.MemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.execution.CallerContext;
import dev.geminitools.internal.execution.LoopRound;
import dev.geminitools.internal.execution.LoopSettings;
import dev.geminitools.internal.execution.RequestState;
import dev.geminitools.internal.execution.Spending;
import dev.geminitools.internal.execution.ToolExecution;
import dev.geminitools.internal.execution.ToolListener;
import dev.geminitools.internal.execution.ToolLoop;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * Adds what needs a view of the whole request: a decorated manager for parallel calls,
 * the starter's threads for a stream's tools, the whole usage, and the advisor
 * parameters. A request can carry it twice, from the builder and from a setting. Only the
 * first acts.
 */
public final class ToolLoopAdvisor implements CallAdvisor, StreamAdvisor {

	// Null on a client that was not auto-configured, where the model's ToolExecution
	// applies.
	private final @Nullable ToolExecution execution;

	public ToolLoopAdvisor(@Nullable ToolExecution execution) {
		this.execution = execution;
	}

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		List<CallAdvisor> advisors = chain.getCallAdvisors();
		RequestState state = open(request, advisors);
		if (state == null) {
			return chain.nextCall(request);
		}
		ToolLoop loop = state.loopWithoutHandOut();
		try {
			LoopChain rest = new LoopChain(advisors, this, loop);
			ChatClientRequest advised = start(request, state, rest, isAutoConfigured(advisors));
			ChatClientResponse response = loop.spending().addTo(rest.forCall(chain, advised).nextCall(advised));
			requireAnswer(response, loop);
			return response;
		}
		catch (RuntimeException | Error ex) {
			throw loop.failure(ex);
		}
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		List<StreamAdvisor> advisors = chain.getStreamAdvisors();
		RequestState state = open(request, advisors);
		if (state == null) {
			return chain.nextStream(request);
		}
		ToolLoop loop = state.loopWithoutHandOut();
		loop.streams();
		loop.calledFrom(CallerContext.capture());
		LoopChain rest = new LoopChain(advisors, this, loop);
		ChatClientRequest advised = start(request, state, rest, isAutoConfigured(advisors));
		AtomicReference<@Nullable ChatClientResponse> last = new AtomicReference<>();
		LostErrorWatch watch = new LostErrorWatch(loop, rest.advisorClasses());
		return watch.over(rest.forStream(chain, advised, watch).nextStream(advised))
			.map(loop.spending()::addTo)
			.doOnNext(last::set)
			// Checked after the last chunk, so that a memory has stored the paused
			// message.
			.concatWith(Mono.fromRunnable(() -> requireAnswer(last.get(), loop)))
			.onErrorMap((failure) -> loop.failure(withoutAdvisorsWrappers(failure)))
			.doOnCancel(loop::cancel)
			.contextWrite(loop::withCaller);
	}

	private static boolean isAutoConfigured(List<? extends Advisor> chain) {
		return chain.stream().anyMatch((advisor) -> advisor instanceof ToolLoopAdvisor copy && copy.execution != null);
	}

	// Null if the request is not for the starter's model, or another copy has acted.
	private @Nullable RequestState open(ChatClientRequest request, List<? extends Advisor> chain) {
		List<ToolLoopAdvisor> copies = chain.stream()
			.filter(ToolLoopAdvisor.class::isInstance)
			.map(ToolLoopAdvisor.class::cast)
			.toList();
		if (!(request.prompt().getOptions() instanceof GoogleGenAiChatOptions options) || copies.indexOf(this) > 0) {
			return null;
		}
		RequestState given = RequestState.in(options);
		for (ToolLoopAdvisor copy : copies) {
			if (copy.execution != null && (given != null || copy.execution.ownsGoogleOptions().getAsBoolean())) {
				return RequestState.forRequest(copy.execution);
			}
		}
		return (given != null) ? RequestState.forRequest(given.execution()) : null;
	}

	private static ChatClientRequest start(ChatClientRequest request, RequestState state, LoopChain chain,
			boolean isAutoConfigured) {
		Map<String, @Nullable Object> context = new HashMap<>(request.context());
		ToolLoop loop = state.loopWithoutHandOut();
		loop.configure(
				new LoopSettings((context.get(ToolListener.KEY) instanceof ToolListener listener) ? listener : null,
						context.containsKey(ChatClientAttributes.OUTPUT_FORMAT.getKey())
								|| context.containsKey(ChatClientAttributes.STRUCTURED_OUTPUT_SCHEMA.getKey()),
						Objects.toString(context.get(MemoryAdvisor.CONVERSATION_ID), null), chain.hasMemory(),
						chain.hasManagerThatStoresPauses(), loop.execution().budget().overriddenBy(context)));
		GoogleGenAiChatOptions options = (GoogleGenAiChatOptions) Objects.requireNonNull(request.prompt().getOptions());
		loop.asks(request.prompt().getInstructions());
		if (!chain.runsTools()) {
			loop.usesFreshOptions();
		}
		ToolLoop built = RequestState.loopIn(options);
		if (built != null && !built.unaskedTools().isEmpty() && isAutoConfigured) {
			// The injected builder makes the callbacks of tools(object) itself. So Spring
			// AI's callbacks here were picked by the application, and gain no further
			// methods.
			List<ToolCallback> picked = new ArrayList<>(GeminiOptions.toolsOf(options));
			picked.removeAll(built.unaskedTools());
			options = options.mutate().toolCallbacks(picked).build();
		}
		loop.startsWith(GeminiOptions.toolsOf(options));
		if (context.get(Spending.Receipt.KEY) instanceof Spending.Receipt receipt) {
			receipt.covers(loop.spending());
		}
		context.put(StateKeepingAdvisor.CONTEXT_KEY, state);
		// Prompt.mutate() would copy every message.
		return new ChatClientRequest(
				new Prompt(request.prompt().getInstructions(), GeminiOptions.inScope(options, state)),
				new HashMap<>(context));
	}

	// A converter would be given the empty text of a paused turn. Events tell of the
	// pause.
	private static void requireAnswer(@Nullable ChatClientResponse response, ToolLoop loop) {
		ChatResponse chat = (response != null) ? response.chatResponse() : null;
		if (SpringAiLine.HAS_PARTS && chat != null && loop.settings().typed() && loop.settings().listener() == null
				&& Confirmations.isPaused(chat)) {
			String id = PausedTurns.idIn(chat);
			if (id != null) {
				throw LoopRound.pausedAnswer(id, chat);
			}
		}
	}

	// BaseAdvisor wraps each failure of a stream, where a call's keeps its type.
	private static Throwable withoutAdvisorsWrappers(Throwable failure) {
		Throwable cause = failure;
		while (cause.getCause() != null && cause.getStackTrace().length > 0
				&& cause.getStackTrace()[0].getClassName().equals(BaseAdvisor.class.getName())) {
			cause = cause.getCause();
		}
		return cause;
	}

	@Override
	public String getName() {
		return "Gemini Tool Loop Advisor";
	}

	// Runs first, to capture the caller's context while a stream is still on its
	// subscriber's thread.
	@Override
	public int getOrder() {
		return Ordered.HIGHEST_PRECEDENCE;
	}

}
