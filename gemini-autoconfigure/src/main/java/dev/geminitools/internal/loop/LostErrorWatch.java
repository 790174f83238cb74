package dev.geminitools.internal.loop;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Operators;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.execution.ToolLoop;

/**
 * Ends a stream that has lost its error. Reactor does not signal a {@code LinkageError}
 * or a {@code VirtualMachineError} that an advisor throws: it hands it to its scheduler,
 * which cannot tell whose it was. So after such an error, a stream that stays silent
 * while neither Gemini nor a tool is at work for it is taken to be the one.
 */
final class LostErrorWatch {

	private static final int SILENT_SECONDS = 3;

	private static final Set<LostErrorWatch> OPEN = ConcurrentHashMap.newKeySet();

	static {
		Schedulers.onHandleError("gemini-tools", (thread, error) -> {
			if (Exceptions.isFatal(error)) {
				OPEN.forEach((watch) -> watch.suspect(error));
			}
		});
	}

	private final ToolLoop loop;

	private final Sinks.Empty<Void> lost = Sinks.empty();

	private final AtomicLong demand = new AtomicLong();

	private final AtomicInteger silentSeconds = new AtomicInteger();

	private final AtomicBoolean suspected = new AtomicBoolean();

	private LostErrorWatch(ToolLoop loop) {
		this.loop = loop;
	}

	static <T> Flux<T> watch(Flux<T> stream, ToolLoop loop) {
		LostErrorWatch watch = new LostErrorWatch(loop);
		return stream.doFirst(() -> OPEN.add(watch))
			.doOnRequest((count) -> watch.demand.accumulateAndGet(count, Operators::addCap))
			.doOnNext((chunk) -> {
				watch.demand.decrementAndGet();
				watch.silentSeconds.set(0);
			})
			.takeUntilOther(watch.lost.asMono())
			.doFinally((signal) -> OPEN.remove(watch));
	}

	private void suspect(Throwable error) {
		if (this.suspected.compareAndSet(false, true)) {
			lookAgain(error);
		}
	}

	private void lookAgain(Throwable error) {
		Schedulers.parallel().schedule(() -> {
			boolean silent = !this.loop.isWorking() && this.demand.get() > 0;
			if (this.silentSeconds.updateAndGet((seconds) -> silent ? seconds + 1 : 0) >= SILENT_SECONDS) {
				this.lost.tryEmitError(new GeminiRequestException(
						"The stream has been silent since Reactor dropped a fatal error, probably an advisor's: "
								+ error,
						error));
			}
			else if (OPEN.contains(this)) {
				lookAgain(error);
			}
		}, 1, TimeUnit.SECONDS);
	}

}
