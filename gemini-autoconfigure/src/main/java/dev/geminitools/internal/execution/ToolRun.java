package dev.geminitools.internal.execution;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor;
import org.springframework.format.annotation.DurationFormat;
import org.springframework.format.datetime.standard.DurationFormatterUtils;
import org.springframework.util.StringUtils;

import dev.geminitools.internal.callback.GuardFeedbackException;
import dev.geminitools.internal.callback.JavaToolCallback;
import dev.geminitools.internal.callback.JavaTools;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.result.ResultTarget;
import dev.geminitools.internal.result.Returned;
import dev.geminitools.internal.result.ToolFailures;
import dev.geminitools.internal.result.ToolOutput;
import dev.geminitools.tool.GeminiToolCallbacks;

/**
 * One call on its way through a tool, on any client: checked, bound, run within its
 * timeout, awaited and written. It keeps what a manager's text cannot say of the result.
 */
final class ToolRun {

	static final String NOT_RUN = "Not run. ";

	private static final Log logger = LogFactory.getLog(ToolRun.class);

	private final ToolCall call;

	private final Setting setting;

	private final CompletableFuture<Boolean> decided = new CompletableFuture<>();

	private final AtomicReference<State> state;

	private volatile boolean started;

	private volatile boolean returned;

	private volatile boolean endsBatch;

	private volatile List<Media> media = List.of();

	private volatile long startNanos;

	private volatile long endNanos;

	ToolRun(ToolCall call, boolean denied, Setting setting) {
		this.call = call;
		this.state = new AtomicReference<>(denied ? State.DENIED : State.WAITING);
		this.setting = setting;
	}

	ToolCall call() {
		return this.call;
	}

	private ToolExecution execution() {
		return this.setting.execution();
	}

	boolean returnsDirectly() {
		return this.setting.returnsDirectly();
	}

	boolean isParallel() {
		return execution().isParallel(this.call.name());
	}

	// False if a manager has brought this call to its tool before.
	boolean admit() {
		return this.state.compareAndSet(State.WAITING, State.ADMITTED);
	}

	String call(ToolCallback given, String input, @Nullable ToolContext context) {
		this.setting.requireLive().run();
		ToolLoop loop = this.setting.loop();
		boolean handedOut = loop.hasHandedOut(this.call.name(), input);
		ToolCallback tool = handedOut ? loop.adopt(given) : adoptFor(input, given);
		ArgumentCheck.Checked checked = (handedOut || !loop.checksArguments())
				? new ArgumentCheck.Checked(input, List.of()) : execution().check().check(tool, input);
		if (!checked.violations().isEmpty()) {
			return refuse(GuardFeedbackException.correction(checked.violations()));
		}
		start();
		try {
			return run(tool, checked.input(), withCallId(context));
		}
		catch (ToolExecutionException ex) {
			return fail(ex);
		}
		finally {
			this.endNanos = System.nanoTime();
			// Once the turn is stopped, neither a result nor a failure is for the model.
			this.setting.requireLive().run();
		}
	}

	// Gemini was shown the names of the application's mapper, or with fresh options those
	// of Spring AI's. For a call of another request, only its arguments tell which.
	private ToolCallback adoptFor(String input, ToolCallback given) {
		JavaTools tools = this.setting.loop().execution().javaTools();
		return Stream.of(false, true)
			.map((plainMapper) -> tools.adopt(given, plainMapper))
			.filter((tool) -> execution().check().fitsSchema(tool, input))
			.findFirst()
			.orElseGet(() -> this.setting.loop().adopt(given));
	}

	private void start() {
		this.setting.beforeStart().run();
		ToolLoop loop = this.setting.loop();
		if (!this.started) {
			loop.toolStarts(this.call);
			this.startNanos = System.nanoTime();
			this.started = true;
		}
		// A run counts as failed until it has a result.
		this.state.set(State.FAILED);
		this.decided.complete(true);
	}

	private ToolContext withCallId(@Nullable ToolContext given) {
		Map<String, Object> context = new HashMap<>((given != null) ? given.getContext() : Map.of());
		if (StringUtils.hasText(this.call.id())) {
			context.put(GeminiToolCallbacks.CALL_ID, this.call.id());
		}
		return new ToolContext(context);
	}

	private String run(ToolCallback tool, String input, ToolContext context) {
		Supplier<ToolOutput> work = () -> output(tool, input, context);
		Duration timeout = execution().timeout(this.call.name());
		try {
			if (timeout != null) {
				return keep(execution().threads()
					.watched(work, (task) -> task.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS)));
			}
			if (this.setting.loop().isStreamed() && SharedPool.isCurrentThread()) {
				return keep(execution().threads()
					.watched(work, (task) -> SharedPool.await(task, this.call.name(), () -> this.returned)));
			}
			return keep(InterruptWatch.keepingInterrupt(work));
		}
		catch (TimeoutException ex) {
			String reason = ("The tool timed out after %s and was interrupted. Its outcome is unknown: "
					+ "it may or may not have taken effect.")
				.formatted(
						DurationFormatterUtils.print(Objects.requireNonNull(timeout), DurationFormat.Style.COMPOSITE));
			logger.warn("Call " + this.call.id() + " of tool '" + this.call.name() + "': " + reason);
			return refuse(reason);
		}
	}

	private ToolOutput output(ToolCallback tool, String input, ToolContext context) {
		this.setting.requireLive().run();
		ResultTarget target = new ResultTarget(!this.setting.returnsDirectly(),
				execution().maxResult(this.call.name()));
		if (!(tool instanceof JavaToolCallback own)) {
			return this.setting.loop().execution().javaTools().results().call(tool, input, context, target);
		}
		Returned value = own.invoke(input, context);
		this.returned = true;
		return own.madeBy().results().write(value, target);
	}

	private String keep(ToolOutput output) {
		this.media = output.media();
		this.state.set(output.error() ? State.FAILED : State.SUCCEEDED);
		return output.text();
	}

	private String fail(ToolExecutionException failure) {
		// A Java tool inside a wrapper has refused its arguments, or could not write its
		// result.
		if (failure.getCause() instanceof GuardFeedbackException refusal) {
			return refuse(String.valueOf(refusal.getMessage()));
		}
		this.setting.requireLive().run();
		// A conversation inside the tool was refused, so the tool has not done its work.
		if (RunningTools.isRefusal(failure)) {
			throw RunningTools.shuttingDown();
		}
		ToolExecutionExceptionProcessor processor = execution().ownProcessor().get();
		if (processor == null) {
			throw ToolFailures.forModel(failure);
		}
		// The application's processor decides alone, also where the manager lacks it.
		try {
			return processor.process(failure);
		}
		catch (ToolExecutionException ex) {
			throw this.setting.isSpringAisBean() ? ex : ToolFailures.forModel(ex);
		}
	}

	String refuse(String reason) {
		this.state.set(State.REFUSED);
		this.decided.complete(true);
		return reason;
	}

	boolean isAnsweredBy(ToolResult result) {
		return result.id().equals(Objects.requireNonNullElse(this.call.id(), ""))
				&& result.name().equals(this.call.name());
	}

	// Spring AI's manager passes over a call only if it is denied or over a limit.
	void passedOverByManager() {
		this.state.compareAndSet(State.WAITING, State.DENIED);
	}

	// The manager has the last word on the text, as its exception processor does.
	ToolResult finish(ToolResult given) {
		if (CallLimits.isRefusal(given.text())) {
			this.state.compareAndSet(State.WAITING, State.OVER_LIMIT);
		}
		this.decided.complete(true);
		boolean passedOver = isDenied() || isOverLimit();
		ToolResult result = new ToolResult(given.id(), given.name(), passedOver ? NOT_RUN + given.text() : given.text(),
				given.error() || passedOver || this.state.get() == State.FAILED || wasRefused(),
				given.media().isEmpty() ? this.media : given.media());
		ToolListener listener = this.setting.loop().listener();
		if (listener != null && this.started) {
			listener.finished(this.call, result, Duration.ofNanos(this.endNanos - this.startNanos));
		}
		return result;
	}

	void endBatch() {
		this.endsBatch = true;
		this.decided.complete(true);
	}

	boolean endsBatch() {
		return this.endsBatch;
	}

	void awaitDecision() {
		ToolThreads.await(this.decided);
	}

	boolean isWaiting() {
		return this.state.get() == State.WAITING;
	}

	boolean isDenied() {
		return this.state.get() == State.DENIED;
	}

	boolean isOverLimit() {
		return this.state.get() == State.OVER_LIMIT;
	}

	// The result is then the starter's notice of a timeout or of bad arguments, which is
	// meant for the model.
	boolean wasRefused() {
		return this.state.get() == State.REFUSED;
	}

	/**
	 * What the runs of a round share.
	 *
	 * @param execution the rules and threads
	 * @param loop the request
	 * @param returnsDirectly whether the results go to the caller, not to the model
	 * @param isSpringAisBean whether the manager is the auto-configured one
	 * @param requireLive throws once the turn is stopped
	 * @param beforeStart throws if the round's approval has been used
	 */
	record Setting(ToolExecution execution, ToolLoop loop, boolean returnsDirectly, boolean isSpringAisBean,
			Runnable requireLive, Runnable beforeStart) {
	}

	private enum State {

		WAITING, DENIED, OVER_LIMIT, ADMITTED, FAILED, SUCCEEDED, REFUSED

	}

}
