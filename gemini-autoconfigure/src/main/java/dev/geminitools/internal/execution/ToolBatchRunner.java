package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallLimitExceededException;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.util.CollectionUtils;

import dev.geminitools.error.GeminiToolLimitException;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.internal.support.ToolManagerDecorator.Invocation;
import dev.geminitools.internal.support.TurnStoppedException;

/**
 * Runs the calls of one round. The manager still decides on each, observes it and
 * processes its exception. It gets them all at once, unless some run together or a
 * listener wants each result as it comes: then it gets them one by one.
 */
final class ToolBatchRunner {

	private final ToolExecution execution;

	private final ToolLoop loop;

	private final ToolBatch calls;

	private final Invocation manager;

	private final List<ToolRun> runs = new ArrayList<>();

	private volatile boolean over;

	ToolBatchRunner(ToolExecution execution, ToolLoop loop, ToolBatch calls, Invocation manager,
			boolean isSpringAisBean, Runnable beforeStart) {
		this.execution = execution;
		this.loop = loop;
		this.calls = calls;
		this.manager = manager;
		boolean direct = IntStream.range(0, calls.list().size()).allMatch(this::returnsDirectly);
		ToolRun.Setting setting = new ToolRun.Setting(execution, loop, direct, isSpringAisBean, this::requireLive,
				beforeStart);
		for (ToolCall call : calls.list()) {
			this.runs.add(new ToolRun(call, manager.denies(calls.message(), this.runs.size()), setting));
		}
	}

	private boolean returnsDirectly(int index) {
		return this.calls.returnsDirectly(this.calls.list().get(index))
				&& !this.manager.denies(this.calls.message(), index);
	}

	ToolExecutionResult run() {
		try {
			requireLive();
			ToolExecutionResult result = isSplit() ? runOneByOne() : runAtOnce();
			requireLive();
			CallLimits.requireProgress(result.conversationHistory());
			return result;
		}
		catch (RuntimeException ex) {
			if (this.loop.isCancelled()) {
				// A direct return ends the loop quietly. After a cancellation, Reactor
				// would only log an error.
				return result(this.calls.historyWith(List.of()), true);
			}
			throw explain(ex);
		}
		finally {
			this.over = true;
		}
	}

	private RuntimeException explain(RuntimeException ex) {
		if (ex instanceof TurnStoppedException stop) {
			return this.loop.stopped(stop);
		}
		// Spring AI would hand its sentence about the limit to the JSON parser.
		if (ex instanceof ToolCallLimitExceededException limit && this.loop.settings().typed()) {
			return new GeminiToolLimitException(limit.getToolName(), limit.getLimit(), limit);
		}
		return ex;
	}

	private void requireLive() {
		this.loop.requireLive();
		if (this.over) {
			throw new TurnStoppedException(null);
		}
	}

	// A batch with a tool that only the manager can resolve is not split, since
	// ConfirmationDryRun could not keep that tool from running.
	private boolean isSplit() {
		return this.runs.size() > 1
				&& (this.loop.listener() != null || IntStream.range(0, this.runs.size()).anyMatch(this::joinsNext))
				&& this.calls.offersAllCalledTools();
	}

	private boolean joinsNext(int index) {
		return index + 1 < this.runs.size() && this.runs.get(index).isParallel()
				&& this.runs.get(index + 1).isParallel();
	}

	private ToolExecutionResult runAtOnce() {
		Prompt prompt = this.calls.prompt(List.of(),
				(called, input, context) -> runOf(called.name(), input).call(called.tool(), input, context));
		return withOutcomes(this.manager.proceed(prompt, this.calls.response()));
	}

	// A callback is not told which call it serves. The application's manager may also
	// change the arguments, or try again.
	private synchronized ToolRun runOf(String name, String input) {
		ToolRun run = this.runs.stream()
			.filter((candidate) -> candidate.call().name().equals(name))
			.min(Comparator.comparing(ToolRun::isDenied)
				.thenComparing((candidate) -> !input.equals(candidate.call().arguments()))
				.thenComparing((candidate) -> !candidate.isWaiting()))
			.orElseThrow();
		run.admit();
		return run;
	}

	private ToolExecutionResult withOutcomes(ToolExecutionResult result) {
		List<Message> history = result.conversationHistory();
		if (!(CollectionUtils.lastElement(history) instanceof ToolResponseMessage message)) {
			return result;
		}
		List<ToolResult> given = ToolResult.from(message);
		List<ToolResult> results = new ArrayList<>();
		List<ToolRun> open = new ArrayList<>(this.runs);
		for (ToolResult each : given) {
			Optional<ToolRun> run = open.stream().filter((candidate) -> candidate.isAnsweredBy(each)).findFirst();
			run.ifPresent(open::remove);
			results.add(run.map((found) -> found.finish(each)).orElse(each));
		}
		if (results.equals(given)) {
			return result;
		}
		List<Message> completed = new ArrayList<>(history);
		completed.set(history.size() - 1, ToolResult.toMessage(results, message.getMetadata()));
		return result(completed, result.returnDirect());
	}

	private ToolExecutionResult runOneByOne() {
		ToolExecutionResult settled = ConfirmationDryRun.settle(this.calls, this.manager);
		if (settled != null) {
			return withOutcomes(settled);
		}
		List<Future<Outcome>> started = new ArrayList<>();
		List<Outcome> outcomes = new ArrayList<>();
		try {
			for (int i = 0; i < this.runs.size(); i++) {
				int index = i;
				boolean together = joinsNext(i) || outcomes.size() < i;
				started.add(together ? this.execution.threads().startParallel(() -> runAlone(index))
						: CompletableFuture.completedFuture(runAlone(index)));
				// The next call starts only once the manager has let this one pass.
				this.runs.get(i).awaitDecision();
				if (!joinsNext(i) || this.runs.stream().anyMatch(ToolRun::endsBatch)) {
					started.subList(outcomes.size(), i + 1).forEach((task) -> outcomes.add(ToolThreads.await(task)));
				}
			}
			return result(outcomes, List.of());
		}
		catch (ToolCallLimitExceededException ex) {
			throw new ToolCallLimitExceededException(ex.getToolName(), ex.getLimit(),
					result(outcomes, List.of(onlyResult(ex.getPartialToolExecutionResult()))));
		}
		finally {
			started.forEach((task) -> task.cancel(true));
		}
	}

	private Outcome runAlone(int index) {
		ToolRun run = this.runs.get(index);
		try {
			requireLive();
			List<ToolCall> before = this.runs.stream()
				.limit(index)
				.filter((other) -> !other.isDenied())
				.map(ToolRun::call)
				.toList();
			Prompt prompt = this.calls.prompt(before,
					(called, input, context) -> run.call(called.tool(), input, context));
			ToolExecutionResult result = this.manager.forCall(this.calls.message(), index)
				.proceed(prompt, this.calls.responseWith(run.call()));
			return new Outcome(run.finish(onlyResult(result)), result.returnDirect() || run.isOverLimit());
		}
		catch (RuntimeException | Error ex) {
			if (SpringAiLine.HAS_PARTS && !Confirmations.waitingIn(ex).isEmpty()) {
				// This manager takes no decisions, so its policy was asked again. A pause
				// now would run the earlier calls a second time when it is resumed.
				String reason = run.refuse(ToolRun.NOT_RUN + "It needs a confirmation by now. Make this call again.");
				return new Outcome(
						run.finish(new ToolResult(run.call().id(), run.call().name(), reason, true, List.of())), false);
			}
			run.endBatch();
			throw ex;
		}
	}

	private static ToolResult onlyResult(ToolExecutionResult result) {
		if (CollectionUtils.lastElement(result.conversationHistory()) instanceof ToolResponseMessage message
				&& !message.getResponses().isEmpty()) {
			return ToolResult.from(message).get(message.getResponses().size() - 1);
		}
		throw new IllegalStateException("The ToolCallingManager's history does not end with the result of the call");
	}

	private ToolExecutionResult result(List<Outcome> outcomes, List<ToolResult> further) {
		return result(
				this.calls
					.historyWith(Stream.concat(outcomes.stream().map(Outcome::result), further.stream()).toList()),
				outcomes.stream().allMatch(Outcome::allowsDirectReturn));
	}

	// A batch with a timeout or refused arguments does not return directly, since that
	// notice is meant for the model.
	private ToolExecutionResult result(List<Message> history, boolean returnDirect) {
		return ToolExecutionResult.builder()
			.conversationHistory(history)
			.returnDirect(
					returnDirect && (this.loop.isCancelled() || this.runs.stream().noneMatch(ToolRun::wasRefused)))
			.build();
	}

	private record Outcome(ToolResult result, boolean allowsDirectReturn) {
	}

}
