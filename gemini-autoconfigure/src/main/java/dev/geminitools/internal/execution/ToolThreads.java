package dev.geminitools.internal.execution;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.util.ReflectionUtils;

import dev.geminitools.internal.support.TurnStoppedException;

/**
 * The threads that tools run on. Nothing is queued, because a tool may itself wait for
 * tools, and a queue would then deadlock.
 */
final class ToolThreads implements AutoCloseable {

	static final int MAX_PARALLEL = 128;

	static final int MAX_TIMED = 512;

	private static final int IDLE_SECONDS = 5;

	private final Executor parallel;

	private final Executor timed;

	ToolThreads(boolean virtual) {
		this.parallel = executor("gemini-tool-", MAX_PARALLEL, virtual);
		this.timed = executor("gemini-timed-tool-", MAX_TIMED, virtual);
	}

	private static Executor executor(String name, int size, boolean virtual) {
		if (virtual) {
			return new VirtualThreadTaskExecutor(name);
		}
		AtomicInteger count = new AtomicInteger();
		return new ThreadPoolExecutor(0, size, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), (work) -> {
			// A pooled thread must not inherit the thread locals of its first caller.
			Thread thread = new Thread(null, work, name + count.incrementAndGet(), 0, false);
			thread.setDaemon(true);
			return thread;
		});
	}

	// With every thread busy, the caller does the work.
	<T> Future<T> startParallel(Supplier<T> work) {
		FutureTask<T> task = new FutureTask<>(CallerContext.capture().around(work)::get);
		try {
			this.parallel.execute(task);
		}
		catch (RejectedExecutionException ex) {
			task.run();
		}
		return task;
	}

	<T> T within(Duration timeout, Supplier<T> work) throws TimeoutException, BusyException {
		FutureTask<T> task = new FutureTask<>(CallerContext.capture().around(work)::get);
		try {
			this.timed.execute(task);
		}
		catch (RejectedExecutionException ex) {
			throw new BusyException();
		}
		try {
			return task.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
		}
		catch (InterruptedException ex) {
			throw TurnStoppedException.afterInterrupt(ex);
		}
		catch (ExecutionException ex) {
			throw unwrap(ex);
		}
		finally {
			task.cancel(true);
		}
	}

	static <T> T await(Future<T> task) {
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

	@Override
	public void close() {
		for (Executor executor : List.of(this.parallel, this.timed)) {
			if (executor instanceof ThreadPoolExecutor pool) {
				pool.shutdownNow();
			}
		}
	}

	/**
	 * No thread is free, so the work has not started.
	 */
	static final class BusyException extends Exception {

	}

}
