package dev.geminitools.internal.execution;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.format.annotation.DurationFormat;
import org.springframework.format.datetime.standard.DurationFormatterUtils;

import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.result.ToolOutput;

/**
 * One call of a turn: runs its tool within the timeout, and keeps what a manager's text
 * cannot say of the result.
 */
final class ToolRun {

	static final String NOT_RUN = "Not run. ";

	private static final Log logger = LogFactory.getLog(ToolRun.class);

	private final ToolCall call;

	private final Setting setting;

	private final CompletableFuture<Boolean> decided = new CompletableFuture<>();

	private volatile State state;

	private volatile boolean endsTurn;

	private volatile List<Media> media = List.of();

	private volatile long startNanos;

	ToolRun(ToolCall call, boolean denied, Setting setting) {
		this.call = call;
		this.state = denied ? State.DENIED : State.WAITING;
		this.setting = setting;
	}

	ToolCall call() {
		return this.call;
	}

	boolean isParallel() {
		return this.setting.execution().isParallel(this.call.name());
	}

	void admit() {
		if (this.state == State.WAITING) {
			this.state = State.ADMITTED;
		}
	}

	String call(ToolCallback tool, String input, @Nullable ToolContext context) {
		this.setting.requireLive().run();
		ToolListener listener = this.setting.listener();
		if (listener != null && !hasStarted()) {
			listener.started(this.call);
			this.startNanos = System.nanoTime();
		}
		this.state = State.FAILED;
		this.decided.complete(true);
		Supplier<ToolOutput> work = () -> {
			this.setting.requireLive().run();
			return this.setting.execution().output(tool, input, context, !this.setting.returnsDirectly());
		};
		Duration timeout = this.setting.execution().timeout(this.call.name());
		try {
			return (timeout != null) ? runWithin(timeout, work) : succeed(InterruptWatch.keepingInterrupt(work));
		}
		finally {
			// Once the turn is stopped, neither a result nor a failure is for the model.
			this.setting.requireLive().run();
		}
	}

	private String runWithin(Duration timeout, Supplier<ToolOutput> work) {
		try {
			return succeed(this.setting.execution().threads().within(timeout, work));
		}
		catch (TimeoutException ex) {
			return giveUp(("The tool timed out after %s and was interrupted. Its outcome is unknown: "
					+ "it may or may not have taken effect.")
				.formatted(DurationFormatterUtils.print(timeout, DurationFormat.Style.COMPOSITE)));
		}
		catch (ToolThreads.BusyException ex) {
			return giveUp(NOT_RUN + "Too many tools are running at present.");
		}
	}

	private String succeed(ToolOutput output) {
		this.media = output.media();
		this.state = State.SUCCEEDED;
		return output.text();
	}

	private String giveUp(String reason) {
		logger.warn("Call " + this.call.id() + " of tool '" + this.call.name() + "': " + reason);
		this.state = State.GIVEN_UP;
		return reason;
	}

	boolean isAnsweredBy(ToolResult result) {
		return result.id().equals(Objects.requireNonNullElse(this.call.id(), ""))
				&& result.name().equals(this.call.name());
	}

	// The manager has the last word on the text, as its exception processor does.
	ToolResult finish(ToolResult given) {
		if (this.state == State.WAITING && CallLimits.isRefusal(given.text())) {
			this.state = State.OVER_LIMIT;
		}
		this.decided.complete(true);
		boolean refused = isDenied() || isOverLimit();
		ToolResult result = new ToolResult(given.id(), given.name(), refused ? NOT_RUN + given.text() : given.text(),
				given.error() || refused || this.state == State.FAILED || wasGivenUp(),
				given.media().isEmpty() ? this.media : given.media());
		ToolListener listener = this.setting.listener();
		if (listener != null && hasStarted()) {
			listener.finished(this.call, result, Duration.ofNanos(System.nanoTime() - this.startNanos));
		}
		return result;
	}

	void endTurn() {
		this.endsTurn = true;
		this.decided.complete(true);
	}

	boolean endsTurn() {
		return this.endsTurn;
	}

	void awaitDecision() {
		ToolThreads.await(this.decided);
	}

	boolean isDenied() {
		return this.state == State.DENIED;
	}

	boolean isOverLimit() {
		return this.state == State.OVER_LIMIT;
	}

	boolean isAdmitted() {
		return this.state == State.ADMITTED || hasStarted();
	}

	private boolean hasStarted() {
		return this.state == State.FAILED || this.state == State.SUCCEEDED || wasGivenUp();
	}

	boolean wasGivenUp() {
		return this.state == State.GIVEN_UP;
	}

	/**
	 * What the runs of a turn share.
	 *
	 * @param execution the rules and threads
	 * @param listener who hears of the runs
	 * @param returnsDirectly whether the results go to the caller, not to the model
	 * @param requireLive throws once the turn is stopped
	 */
	record Setting(ToolExecution execution, @Nullable ToolListener listener, boolean returnsDirectly,
			Runnable requireLive) {
	}

	// A run counts as failed until it has a result.
	private enum State {

		WAITING, DENIED, OVER_LIMIT, ADMITTED, FAILED, SUCCEEDED, GIVEN_UP

	}

}
