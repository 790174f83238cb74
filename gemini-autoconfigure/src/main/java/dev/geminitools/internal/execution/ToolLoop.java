package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.CollectionUtils;
import reactor.core.Exceptions;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.approval.Approval;
import dev.geminitools.internal.approval.ResumedTurn;
import dev.geminitools.internal.support.TurnStoppedException;
import dev.geminitools.tool.BuiltinTool;

/**
 * What the rounds of one request share.
 */
public final class ToolLoop {

	private final ToolExecution execution;

	private final Spending spending = new Spending();

	private final LoopRounds rounds = new LoopRounds();

	private final List<HandOut> handOuts = new CopyOnWriteArrayList<>();

	private final AtomicInteger working = new AtomicInteger();

	private final AtomicReference<@Nullable FinishedBatch> finishedAhead = new AtomicReference<>();

	private volatile LoopSettings settings;

	private volatile List<ToolCallback> firstTools = List.of();

	private volatile List<ToolCallback> unaskedTools = List.of();

	// The request's messages before any advisor has changed them. Null without
	// ToolLoopAdvisor.
	private volatile @Nullable List<Message> ownMessages;

	private volatile @Nullable CallerContext caller;

	private volatile @Nullable Boolean checksArguments;

	private volatile @Nullable ResumedTurn resumed;

	private volatile @Nullable Approval approval;

	private volatile boolean freshOptions;

	private volatile boolean springAisNames;

	private volatile boolean streamed;

	private volatile boolean cancelled;

	ToolLoop(ToolExecution execution) {
		this.execution = execution;
		this.settings = LoopSettings.withoutAdvisor(execution.budget());
	}

	public ToolExecution execution() {
		return this.execution;
	}

	public Spending spending() {
		return this.spending;
	}

	public LoopSettings settings() {
		return this.settings;
	}

	public void configure(LoopSettings settings) {
		this.settings = settings;
	}

	@Nullable ToolListener listener() {
		return this.settings.listener();
	}

	LoopRounds rounds() {
		return this.rounds;
	}

	// The tools before the application's advisors have changed them.
	public void startsWith(List<ToolCallback> tools) {
		this.firstTools = tools;
	}

	// The methods of a tool object that Spring AI had passed over.
	public List<ToolCallback> unaskedTools() {
		return this.unaskedTools;
	}

	void adds(List<ToolCallback> unaskedTools) {
		this.unaskedTools = unaskedTools;
	}

	public void asks(List<Message> ownMessages) {
		this.ownMessages = ownMessages;
	}

	// The built-in tools to put back. An advisor that replaces the request's tools, as
	// tool search does, knows nothing of them, but one that only removes tools has done
	// so on purpose.
	List<ToolCallback> builtinsLostBy(List<ToolCallback> tools) {
		List<ToolCallback> lost = this.firstTools.stream()
			.filter((first) -> first instanceof BuiltinTool builtin && tools.stream()
				.noneMatch((tool) -> tool instanceof BuiltinTool kept && kept.kind().equals(builtin.kind())))
			.toList();
		return (lost.isEmpty() || new HashSet<>(this.firstTools).containsAll(tools)) ? List.of() : lost;
	}

	// The manager may get options that the application built afresh, and so no guard.
	public void usesFreshOptions() {
		this.freshOptions = true;
		usesSpringAisNames();
	}

	// Without a guard, Spring AI's own mapper binds the arguments.
	void usesSpringAisNames() {
		this.springAisNames = true;
	}

	boolean mayRunUnguarded() {
		return this.freshOptions;
	}

	public ToolCallback adopt(ToolCallback tool) {
		return this.execution.javaTools().adopt(tool, this.springAisNames);
	}

	void startRound(boolean streamed, boolean checksArguments) {
		this.streamed = streamed;
		this.checksArguments = checksArguments;
	}

	boolean isStreamed() {
		return this.streamed;
	}

	boolean checksArguments() {
		return Objects.requireNonNullElseGet(this.checksArguments, this.execution.javaTools()::checksArguments);
	}

	void add(HandOut handOut) {
		this.handOuts.add(handOut);
	}

	boolean hasHandedOut(String tool, String input) {
		return this.handOuts.stream()
			.flatMap((handOut) -> handOut.confirmation().calls().stream())
			.anyMatch((call) -> call.name().equals(tool) && call.arguments().equals(input));
	}

	// The conversation as Gemini is to get it. Ids can repeat, so rounds pair from the
	// end.
	List<Message> complete(List<Message> messages) {
		List<Message> completed = messages;
		List<HandOut> unpaired = new ArrayList<>(this.handOuts);
		for (int i = messages.size() - 1; i >= 0 && !unpaired.isEmpty()
				&& !(messages.get(i) instanceof UserMessage); i--) {
			int round = unpaired.size() - 1;
			while (round >= 0 && !unpaired.get(round).isAnsweredBy(messages.get(i))) {
				round--;
			}
			if (round >= 0) {
				completed = new ArrayList<>(completed);
				completed.set(i, unpaired.remove(round).complete((ToolResponseMessage) messages.get(i)));
			}
		}
		ResumedTurn resumed = this.resumed;
		completed = withoutOutdatedResults(completed);
		return (resumed != null) ? resumed.restoreIn(completed) : completed;
	}

	// A resume that denies a call and then fails leaves its denial in the chat memory.
	// The next resume's results replace it.
	private static List<Message> withoutOutdatedResults(List<Message> messages) {
		List<Message> kept = messages;
		for (int i = messages.size() - 1; i > 0; i--) {
			if (messages.get(i) instanceof ToolResponseMessage later
					&& messages.get(i - 1) instanceof ToolResponseMessage earlier
					&& ResumedTurn.idsOf(later).equals(ResumedTurn.idsOf(earlier))
					&& earlier.getResponses()
						.stream()
						.allMatch((result) -> result.responseData().startsWith(ToolRun.NOT_RUN))) {
				kept = new ArrayList<>(kept);
				kept.remove(i - 1);
			}
		}
		return kept;
	}

	void pause(String id, List<String> waiting, List<Message> earlier, AssistantMessage paused) {
		List<Message> messages = new ArrayList<>(complete(earlier));
		messages.add(paused);
		List<Message> own = this.ownMessages;
		if (own != null) {
			// The request's own messages are stored, because resuming passes the advisors
			// again and they add what they added before.
			int question = ResumedTurn.lastQuestion(own);
			messages = Stream
				.concat((question >= 0) ? own.stream().limit(question + 1L)
						: own.stream().filter(SystemMessage.class::isInstance),
						((question >= 0) ? ResumedTurn.of(messages, false).rounds()
								: ResumedTurn.of(messages, false).messages())
							.stream())
				.toList();
		}
		ResumedTurn resumed = this.resumed;
		this.execution.pausedTurns()
			.save(id, this.settings.conversationId(), waiting, messages,
					own == null || (resumed != null && resumed.advised()));
	}

	public void resumes(ResumedTurn turn, Approval approval, List<Message> ownMessages) {
		this.ownMessages = ownMessages;
		this.resumed = turn;
		this.approval = approval;
	}

	// Whether this request has taken the approval for these calls.
	boolean resumes(AssistantMessage calls) {
		ResumedTurn resumed = this.resumed;
		return resumed != null && CollectionUtils.lastElement(resumed.rounds()) == calls;
	}

	void toolStarts(ToolCall call) {
		Approval approval = this.approval;
		if (approval != null && !approval.use()) {
			throw new TurnStoppedException(null);
		}
		ToolListener listener = listener();
		if (listener != null) {
			listener.started(call);
		}
		this.spending.toolStarts(call);
	}

	public void calledFrom(CallerContext caller) {
		this.caller = caller;
	}

	// So that each round of a stream has the caller's context, on whichever thread.
	public Context withCaller(ContextView context) {
		CallerContext caller = this.caller;
		return (caller != null) ? caller.addTo(context) : Context.of(context);
	}

	// In a stream, tools run on a thread that has nothing of the caller's.
	<T> T asCaller(Supplier<T> work) {
		CallerContext caller = this.caller;
		return (caller != null && this.streamed) ? caller.onThisThread().around(work).get() : work.get();
	}

	<T> T runBesidePlainManager(boolean startsRound, BooleanSupplier roundGoesOn, Supplier<T> tool) {
		return work(() -> this.execution.running().run(startsRound, roundGoesOn, () -> asCaller(tool)));
	}

	// While Gemini or a tool is at work, a silent stream is not lost.
	public <T> T work(Supplier<T> work) {
		this.working.incrementAndGet();
		try {
			return work.get();
		}
		finally {
			this.working.decrementAndGet();
		}
	}

	public boolean isWorking() {
		return this.working.get() > 0;
	}

	public void streams() {
		this.streamed = true;
	}

	public void finishedAhead(FinishedBatch batch) {
		this.finishedAhead.set(batch);
	}

	@Nullable FinishedBatch takeFinishedAhead() {
		return this.finishedAhead.getAndSet(null);
	}

	// Reactor interrupts the tool's thread too, but a tool may swallow that.
	public void cancel() {
		this.cancelled = true;
	}

	public boolean isCancelled() {
		return this.cancelled;
	}

	void requireLive() {
		if (this.cancelled || this.execution.running().isClosed() || Thread.currentThread().isInterrupted()) {
			throw new TurnStoppedException(null);
		}
	}

	GeminiRequestException stopped(TurnStoppedException stop) {
		return this.execution.running().isClosed() ? RunningTools.shuttingDown() : new GeminiRequestException(
				"The request was interrupted while its tools ran, so no further tool was started", stop.getCause());
	}

	// Wraps a fatal Error, because Reactor rethrows one in place of signalling it, and
	// the stream would never end.
	public RuntimeException failure(Throwable thrown) {
		this.spending.noteOn(thrown);
		if (thrown instanceof Error error && !this.streamed) {
			throw error;
		}
		return (thrown instanceof RuntimeException failure && !Exceptions.isFatal(failure)) ? failure
				: this.spending.noteOn(new GeminiRequestException("The request ended with " + thrown, thrown));
	}

}
