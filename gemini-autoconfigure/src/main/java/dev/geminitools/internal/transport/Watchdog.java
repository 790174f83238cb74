package dev.geminitools.internal.transport;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.GeminiTimeoutException;

/**
 * Ends an attempt that has waited too long, or whose thread was interrupted. A socket's
 * read does not notice an interrupt, so one thread looks at all open attempts in turn,
 * which spares each of them a timer and a change of thread.
 */
final class Watchdog implements AutoCloseable {

	private static final int PATROL_MILLIS = 25;

	private static final Set<Watchdog> OPEN = ConcurrentHashMap.newKeySet();

	private static final AtomicBoolean PATROL_DUE = new AtomicBoolean();

	private static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1,
			Workers.daemons("gemini-watchdog-"));

	static {
		TIMER.setKeepAliveTime(Workers.IDLE_SECONDS, TimeUnit.SECONDS);
		TIMER.allowCoreThreadTimeOut(true);
	}

	private final Thread thread = Thread.currentThread();

	private final Cancellation cancellation;

	private final Duration timeout;

	private volatile long waitingSince = System.nanoTime();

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
			var unused = TIMER.schedule(Watchdog::patrol, PATROL_MILLIS, TimeUnit.MILLISECONDS);
		}
	}

	private static void patrol() {
		PATROL_DUE.set(false);
		if (!OPEN.isEmpty()) {
			schedulePatrol();
			OPEN.forEach(Watchdog::inspect);
		}
	}

	private void inspect() {
		if (this.delivering) {
			return;
		}
		if (this.thread.isInterrupted()) {
			end(interrupted());
		}
		else if (System.nanoTime() - this.waitingSince >= TimeUnit.NANOSECONDS.convert(this.timeout)) {
			end(new GeminiTimeoutException(this.timeout));
		}
	}

	// On another thread, because a subscriber may block when it is told.
	private void end(RuntimeException reason) {
		if (OPEN.remove(this)) {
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

}
