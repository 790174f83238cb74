package dev.geminitools.internal.loop;

import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

import reactor.core.Exceptions;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.execution.CallerContext;
import dev.geminitools.internal.execution.ToolThreads;
import dev.geminitools.internal.transport.Workers;

/**
 * Takes a stream's blocking work off threads that are not the starter's.
 */
public final class StarterThreads {

	// As a scheduler, so that Reactor reports an error that a subscriber throws.
	private static final Scheduler THREADS = Schedulers.fromExecutor(Workers.lightest("gemini-tool-"));

	private StarterThreads() {
	}

	// Cancelling interrupts the work. It sees the subscriber's context as a manager does.
	public static <T> Mono<T> supply(Supplier<T> work) {
		return Mono.create((sink) -> {
			FutureTask<T> task = new FutureTask<>(() -> CallerContext.holding(sink.contextView(), work));
			sink.onCancel(() -> task.cancel(true));
			THREADS.schedule(() -> {
				task.run();
				if (!task.isCancelled()) {
					signal(task, sink);
				}
			});
		});
	}

	private static <T> void signal(Future<T> done, MonoSink<T> sink) {
		T value;
		try {
			value = ToolThreads.await(done);
		}
		catch (RuntimeException | Error ex) {
			sink.error(Exceptions.isFatal(ex) ? new GeminiRequestException("The request ended with " + ex, ex) : ex);
			return;
		}
		sink.success(value);
	}

}
