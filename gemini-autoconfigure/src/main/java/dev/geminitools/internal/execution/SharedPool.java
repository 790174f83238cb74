package dev.geminitools.internal.execution;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

import reactor.core.Scannable;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.error.GeminiRequestException;

/**
 * Bounds the wait for a tool on a thread of Reactor's {@code boundedElastic}, where
 * Spring AI's advisor runs a stream's tools unless the starter's advisor is there. Once
 * that pool is full, the work that a tool waits for can be queued behind the very thread
 * that waits.
 */
final class SharedPool {

	private static final int DEFERRED_SECONDS = 20;

	// A shorter wait once a deadlock has been seen, since the tools queued behind it run
	// into the next.
	private static final int DEFERRED_SECONDS_AFTER_DEADLOCK = 2;

	// A tool that blocks gets longer, since its progress cannot be seen.
	private static final int BLOCKING_SECONDS = 300;

	private static volatile long deadlockedUntil = System.nanoTime();

	private SharedPool() {
	}

	static boolean isCurrentThread() {
		return Thread.currentThread().getName().startsWith("boundedElastic-");
	}

	static <T> T await(Future<T> tool, String name, BooleanSupplier hasReturned)
			throws InterruptedException, ExecutionException {
		int starved = 0;
		int starvedSinceReturn = 0;
		while (true) {
			try {
				return tool.get(1, TimeUnit.SECONDS);
			}
			catch (TimeoutException ex) {
				starved = isBackedUp() ? starved + 1 : 0;
				starvedSinceReturn = (starved > 0 && hasReturned.getAsBoolean()) ? starvedSinceReturn + 1 : 0;
			}
			if (starvedSinceReturn >= DEFERRED_SECONDS) {
				deadlockedUntil = System.nanoTime() + TimeUnit.SECONDS.toNanos(DEFERRED_SECONDS);
			}
			if (starved >= BLOCKING_SECONDS || (starvedSinceReturn >= DEFERRED_SECONDS_AFTER_DEADLOCK
					&& deadlockedUntil - System.nanoTime() > 0)) {
				throw new GeminiRequestException(("The tool '%s' gave no result while all threads of Reactor's "
						+ "boundedElastic scheduler were taken, and its outcome is unknown. On this ChatClient, Spring AI "
						+ "runs a stream's tools on that scheduler, so a tool that needs it too can wait for itself. Use "
						+ "the injected ChatClient.Builder, or add GeminiAdvisorParams.toolExecution().")
					.formatted(name));
			}
		}
	}

	private static boolean isBackedUp() {
		Scheduler shared = Schedulers.boundedElastic();
		Scannable pool = Scannable.from((shared instanceof Supplier<?> cached) ? cached.get() : shared);
		return pool.scanOrDefault(Scannable.Attr.BUFFERED, 0) >= pool.scanOrDefault(Scannable.Attr.CAPACITY, 0)
				&& pool.inners().anyMatch((thread) -> thread.scanOrDefault(Scannable.Attr.BUFFERED, 0) > 0);
	}

}
