package dev.geminitools.internal.execution;

import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

import org.springframework.util.ReflectionUtils;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.support.TurnStoppedException;
import dev.geminitools.internal.transport.Workers;

/**
 * The threads that tools run on when it is not their caller's. Nothing is queued, because
 * a tool may itself wait for tools, and a queue would then deadlock.
 */
public final class ToolThreads {

	static final int MAX_PARALLEL = 128;

	static final int MAX_ABANDONED = 512;

	private static final Executor THREADS = Workers.lightest("gemini-tool-");

	private final Semaphore parallel = new Semaphore(MAX_PARALLEL);

	// Tools that were given up on, and ignore their interrupt.
	private final AtomicInteger abandoned = new AtomicInteger();

	// When the limit on parallel calls is reached, the caller runs the work itself.
	<T> Future<T> startParallel(Supplier<T> work) {
		FutureTask<T> task = new FutureTask<>(CallerContext.capture().around(work)::get);
		if (!this.parallel.tryAcquire()) {
			task.run();
			return task;
		}
		THREADS.execute(() -> {
			task.run();
			this.parallel.release();
		});
		return task;
	}

	<T> T watched(Supplier<T> work, Watcher<T> watcher) throws TimeoutException {
		if (this.abandoned.get() >= MAX_ABANDONED) {
			throw new GeminiRequestException(MAX_ABANDONED + " tools have timed out and are still running, so no "
					+ "further one was started. Make them end when their thread is interrupted.");
		}
		FutureTask<T> task = new FutureTask<>(CallerContext.capture().around(work)::get);
		// Set by whichever comes first: the tool's end, or giving up on it.
		AtomicBoolean settled = new AtomicBoolean();
		THREADS.execute(() -> {
			task.run();
			if (settled.getAndSet(true)) {
				this.abandoned.decrementAndGet();
			}
		});
		try {
			return watcher.await(task);
		}
		catch (InterruptedException ex) {
			throw TurnStoppedException.afterInterrupt(ex);
		}
		catch (ExecutionException ex) {
			throw unwrap(ex);
		}
		finally {
			if (task.cancel(true) && !settled.getAndSet(true)) {
				this.abandoned.incrementAndGet();
			}
		}
	}

	public static <T> T await(Future<T> task) {
		try {
			return task.get();
		}
		catch (InterruptedException ex) {
			throw TurnStoppedException.afterInterrupt(ex);
		}
		catch (ExecutionException ex) {
			throw unwrap(ex);
		}
	}

	private static RuntimeException unwrap(ExecutionException ex) {
		ReflectionUtils.rethrowRuntimeException(Objects.requireNonNullElse(ex.getCause(), ex));
		return new IllegalStateException(ex);
	}

	/**
	 * Waits for a tool, as long as it may take.
	 *
	 * @param <T> the tool's result
	 */
	@FunctionalInterface
	interface Watcher<T> {

		T await(Future<T> tool) throws InterruptedException, ExecutionException, TimeoutException;

	}

}
