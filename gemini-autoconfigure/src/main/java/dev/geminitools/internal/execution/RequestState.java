package dev.geminitools.internal.execution;

import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.CollectionUtils;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.options.RequestScope;

/**
 * The state that travels with a request's options. A {@code ChatClient}'s options have
 * one {@link ToolLoop}. Options that the application builds may serve many conversations,
 * on many threads, and each is then found again by the calls that it was handed.
 */
public final class RequestState implements RequestScope {

	// Hand-outs that are never answered, as after a pause, are forgotten past this
	// number.
	private static final int MAX_OPEN = 1024;

	private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

	private final AtomicReference<Supplier<ToolExecution>> execution;

	private final @Nullable ToolLoop only;

	// The latest first.
	private final Deque<HandOut> open = new ConcurrentLinkedDeque<>();

	private final UnclaimedRuns unclaimed = new UnclaimedRuns();

	private RequestState(AtomicReference<Supplier<ToolExecution>> execution, boolean oneRequest) {
		this.execution = execution;
		this.only = oneRequest ? new ToolLoop(execution()) : null;
	}

	public static RequestState forModel() {
		return new RequestState(new AtomicReference<>(SingletonSupplier.of(ToolExecution::standalone)), false);
	}

	public static RequestState forRequest(ToolExecution execution) {
		return new RequestState(new AtomicReference<>(() -> execution), true);
	}

	public static @Nullable RequestState in(@Nullable ChatOptions options) {
		return (GeminiOptions.scopeOf(options) instanceof RequestState state) ? state : null;
	}

	// Null unless the options are a ChatClient's.
	public static @Nullable ToolLoop loopIn(@Nullable ChatOptions options) {
		RequestState state = in(options);
		return (state != null) ? state.only : null;
	}

	// Gives the application's settings to a model once it has become a bean.
	public void use(ToolExecution execution) {
		this.execution.set(() -> execution);
	}

	public ToolExecution execution() {
		return Objects.requireNonNull(this.execution.get()).get();
	}

	public ToolLoop loopWithoutHandOut() {
		return (this.only != null) ? this.only : new ToolLoop(execution());
	}

	boolean servesOneRequest() {
		return this.only != null;
	}

	UnclaimedRuns unclaimed() {
		return this.unclaimed;
	}

	@Override
	public RequestState open() {
		return new RequestState(this.execution, isCalledByChatClient());
	}

	// Whether it is ChatClient that calls build() on the options' builder, as it does
	// once for each request.
	private static boolean isCalledByChatClient() {
		return CALLERS.walk((frames) -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
			.filter((type) -> type != RequestState.class && !ChatOptions.class.isAssignableFrom(type)
					&& !ChatOptions.Builder.class.isAssignableFrom(type))
			.findFirst()
			.filter((type) -> type.getPackageName().equals(ChatClient.class.getPackageName()))
			.isPresent());
	}

	@Override
	public List<ToolCallback> complete(List<ToolCallback> tools, boolean inOtherOptions) {
		List<ToolCallback> completed = execution().javaTools().complete(tools, this.only != null);
		if (this.only != null) {
			this.only.startsWith(completed);
			if (completed.size() > tools.size()) {
				this.only.adds(completed.stream().filter(Predicate.not(new HashSet<>(tools)::contains)).toList());
			}
			this.only.calledFrom(CallerContext.capture());
			if (inOtherOptions) {
				this.only.usesSpringAisNames();
			}
		}
		return completed;
	}

	@Override
	public List<ToolCallback> show(List<ToolCallback> tools, boolean toManager) {
		if (!toManager && this.open.stream().noneMatch(HandOut::isPending)) {
			return tools;
		}
		return new GuardedTools(this, List.copyOf(this.open), toManager).of(tools);
	}

	// The loop that these messages go on with.
	ToolLoop resume(List<Message> messages) {
		Message last = CollectionUtils.lastElement(messages);
		List<HandOut> answered = this.open.stream()
			.filter((handOut) -> last != null && handOut.isAnsweredBy(last))
			.sorted(Comparator.comparing((handOut) -> !handOut.wasAskedForByThisThread()))
			.toList();
		for (HandOut handOut : answered) {
			// An approved round stays, so that its calls are refused if they come again.
			if (handOut.needsApproval() || this.open.remove(handOut)) {
				return handOut.loop();
			}
		}
		return loopWithoutHandOut();
	}

	void add(HandOut handOut) {
		this.open.addFirst(handOut);
		if (this.open.size() > MAX_OPEN) {
			this.open.pollLast();
		}
	}

	void forget(HandOut handOut) {
		this.open.remove(handOut);
	}

	@Nullable HandOut find(List<ToolCall> calls) {
		return this.open.stream()
			.filter((handOut) -> handOut.confirmation()
				.calls()
				.stream()
				.map(ToolCall::id)
				.toList()
				.equals(calls.stream().map(ToolCall::id).toList()))
			.min(Comparator.comparing((HandOut handOut) -> !handOut.isPending())
				.thenComparing((handOut) -> !handOut.confirmation().calls().equals(calls))
				.thenComparing((handOut) -> !handOut.wasAskedForByThisThread()))
			.orElse(null);
	}

}
