package dev.geminitools.internal.transport;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.GeminiTimeoutException;

/**
 * Ends an attempt that has waited too long, or whose thread was interrupted. A socket's
 * read does not notice an interrupt, so one thread looks at all open attempts in turn,
 * which spares each of them a timer and a change of thread.
 */
final class Watchdog implements AutoCloseable {

	private static final int PATROL_MILLIS = 25;

	// The time that an abandoned attempt has to notice that, before the whole request is
	// ended.
	private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);

	private static final Set<Watchdog> OPEN = ConcurrentHashMap.newKeySet();

	private static final AtomicBoolean PATROL_DUE = new AtomicBoolean();

	private final Thread thread = Thread.currentThread();

	private final Cancellation cancellation;

	private final Duration timeout;

	private volatile long waitingSince = System.nanoTime();

	private volatile Step step = new Step(Stage.PREPARING, 0, null, null);

	private volatile @Nullable SentRequest request;

	private volatile boolean delivering;

	private volatile @Nullable RuntimeException verdict;

	private Watchdog(Cancellation cancellation, Duration timeout) {
		this.cancellation = cancellation;
		this.timeout = timeout;
	}

	static Watchdog start(Cancellation cancellation, Duration timeout) {
		refuseIfInterrupted();
		Watchdog watchdog = new Watchdog(cancellation, timeout);
		OPEN.add(watchdog);
		schedulePatrol();
		return watchdog;
	}

	static void refuseIfInterrupted() {
		if (Thread.currentThread().isInterrupted()) {
			throw interrupted();
		}
	}

	static GeminiRequestException interrupted() {
		return new GeminiRequestException("The request was interrupted.");
	}

	private static void schedulePatrol() {
		if (!PATROL_DUE.get() && PATROL_DUE.compareAndSet(false, true)) {
			var unused = Workers.TIMER.schedule(Watchdog::patrol, PATROL_MILLIS, TimeUnit.MILLISECONDS);
		}
	}

	private static void patrol() {
		PATROL_DUE.set(false);
		if (!OPEN.isEmpty()) {
			schedulePatrol();
			OPEN.forEach(Watchdog::inspect);
		}
	}

	void sends(SentRequest request) {
		this.request = request;
	}

	void enter(Stage stage) {
		this.step = new Step(stage, 0, null, null);
	}

	// Past the limit or the timeout, only this attempt is given up, as a connection
	// fault.
	void enter(Stage stage, @Nullable Duration limit, Runnable giveUp) {
		this.step = new Step(stage, System.nanoTime(), limit, giveUp);
	}

	Stage stage() {
		return this.step.stage();
	}

	private void inspect() {
		if (this.delivering) {
			return;
		}
		Step step = this.step;
		Runnable giveUp = step.giveUp();
		RuntimeException givenUpWith = this.verdict;
		boolean timedOut = hasPassed(this.timeout, this.waitingSince);
		if (this.thread.isInterrupted()) {
			end(interrupted());
		}
		else if (givenUpWith != null) {
			if (System.nanoTime() - this.waitingSince >= GRACE_NANOS) {
				end(givenUpWith);
			}
		}
		else if (giveUp != null && (timedOut || hasPassed(step.limit(), step.since()))) {
			Duration limit = timedOut ? this.timeout : Objects.requireNonNull(step.limit());
			this.waitingSince = System.nanoTime();
			this.verdict = new GeminiConnectionException(step.stage().fault() + " within " + limit.toMillis() + " ms.",
					null);
			Workers.PLATFORM.execute(giveUp);
		}
		else if (timedOut) {
			end(new GeminiTimeoutException(this.timeout));
		}
	}

	private static boolean hasPassed(@Nullable Duration limit, long since) {
		return limit != null && System.nanoTime() - since >= TimeUnit.NANOSECONDS.convert(limit);
	}

	// On another thread, because a subscriber may block when it is told.
	private void end(RuntimeException reason) {
		if (OPEN.remove(this)) {
			Optional.ofNullable(this.request).ifPresent((request) -> request.addTo(reason));
			this.verdict = reason;
			Workers.PLATFORM.execute(() -> this.cancellation.abort(reason));
		}
	}

	// The subscriber's time does not count. False when nobody wants another chunk.
	boolean deliver(JsonNode chunk, Consumer<JsonNode> subscriber) {
		this.delivering = true;
		RuntimeException reason = this.verdict;
		if (reason != null) {
			throw reason;
		}
		if (!this.cancellation.isCancelled()) {
			subscriber.accept(chunk);
		}
		this.waitingSince = System.nanoTime();
		this.delivering = false;
		return !this.cancellation.isCancelled();
	}

	// Why the attempt was ended from here, if it was, with the asking thread's stack.
	Optional<RuntimeException> verdict() {
		Optional<RuntimeException> verdict = Optional.ofNullable(this.verdict);
		verdict.ifPresent(Throwable::fillInStackTrace);
		return verdict;
	}

	@Override
	public void close() {
		OPEN.remove(this);
	}

	private record Step(Stage stage, long since, @Nullable Duration limit, @Nullable Runnable giveUp) {
	}

}
