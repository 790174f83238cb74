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
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.CollectionUtils;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.GeminiToolLimitException;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.support.ToolManagerDecorator.Invocation;
import dev.geminitools.internal.support.TurnStoppedException;

/**
 * Runs the calls of one turn. The manager still decides on each, observes it and
 * processes its exception. It gets them all at once, unless some run together or a
 * listener wants each result as it comes: then it gets them one by one.
 */
final class Turn {

	private final ToolExecution execution;

	private final ToolLoop loop;

	private final TurnCalls calls;

	private final Invocation manager;

	private final List<ToolRun> runs = new ArrayList<>();

	private volatile boolean over;

	Turn(ToolExecution execution, ToolLoop loop, TurnCalls calls, Invocation manager) {
		this.execution = execution;
		this.loop = loop;
		this.calls = calls;
		this.manager = manager;
		boolean direct = IntStream.range(0, calls.list().size()).allMatch(this::returnsDirectly);
		ToolRun.Setting setting = new ToolRun.Setting(execution, loop.listener(), direct, this::requireLive);
		for (ToolCall call : calls.list()) {
			this.runs.add(new ToolRun(call, manager.denies(calls.message(), this.runs.size()), setting));
		}
	}

	private boolean returnsDirectly(int index) {
		ToolCallback tool = this.calls.toolOf(this.calls.list().get(index));
		return tool != null && tool.getToolMetadata().returnDirect()
				&& !this.manager.denies(this.calls.message(), index);
	}

	ToolExecutionResult run() {
		if (this.calls.areIntercepted()) {
			return this.manager.proceed(this.calls.prompt(), this.calls.response());
		}
		try {
			requireLive();
			ToolExecutionResult result = isSplit() ? runOneByOne() : runAtOnce();
			requireLive();
			CallLimits.requireProgress(result.conversationHistory());
			return result;
		}
		catch (RuntimeException ex) {
			if (this.loop.isCancelled()) {
				// This ends the loop quietly. An error would only be logged.
				return result(this.calls.historyWith(List.of()), true);
			}
			throw explain(ex);
		}
		finally {
			this.over = true;
		}
	}

	private RuntimeException explain(RuntimeException ex) {
		if (ex instanceof TurnStoppedException) {
			return new GeminiRequestException(
					"The request was interrupted while its tools ran, so no further tool was started", ex.getCause());
		}
		// Spring AI would hand its sentence about the limit to the JSON parser.
		if (ex instanceof ToolCallLimitExceededException limit && this.loop.isTyped()) {
			return new GeminiToolLimitException(limit.getToolName(), limit.getLimit(), limit);
		}
		return ex;
	}

	private void requireLive() {
		if (this.over || this.loop.isCancelled() || Thread.currentThread().isInterrupted()) {
			throw new TurnStoppedException(null);
		}
	}

	// A tool that only the manager knows could not be kept from running at admission.
	private boolean isSplit() {
		return this.runs.size() > 1
				&& (this.loop.listener() != null || IntStream.range(0, this.runs.size()).anyMatch(this::joinsNext))
				&& this.calls.list().stream().allMatch((call) -> this.calls.toolOf(call) != null);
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
				.thenComparing(ToolRun::isAdmitted))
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
		ToolExecutionResult settled = Admission.settle(this.calls, this.manager);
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
				if (!joinsNext(i) || this.runs.stream().anyMatch(ToolRun::endsTurn)) {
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
			run.endTurn();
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

	// What is said of a timeout is meant for the model.
	private ToolExecutionResult result(List<Message> history, boolean returnDirect) {
		return ToolExecutionResult.builder()
			.conversationHistory(history)
			.returnDirect(
					returnDirect && (this.loop.isCancelled() || this.runs.stream().noneMatch(ToolRun::wasGivenUp)))
			.build();
	}

	private record Outcome(ToolResult result, boolean allowsDirectReturn) {
	}

}
