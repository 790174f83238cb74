package dev.geminitools.internal.loop;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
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
 * which cannot tell whose it was. {@link FatalErrorAdvisor} catches those on a chunk's
 * own thread. After any other, a stream that stays silent while neither Gemini nor a tool
 * is at work for it is taken to be the one: soon if the error came through a class of its
 * advisors, and otherwise only after minutes.
 */
final class LostErrorWatch {

	private static final int SILENT_SECONDS = 5;

	private static final int SILENT_SECONDS_IF_UNRELATED = 300;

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

	private final Set<String> advisorClasses;

	private final AtomicReference<@Nullable Throwable> suspected = new AtomicReference<>();

	LostErrorWatch(ToolLoop loop, Set<String> advisorClasses) {
		this.advisorClasses = advisorClasses;
		this.loop = loop;
	}

	<T> Flux<T> over(Flux<T> stream) {
		return stream.doFirst(() -> OPEN.add(this))
			.doOnRequest((count) -> this.demand.accumulateAndGet(count, Operators::addCap))
			.doOnNext((chunk) -> {
				this.demand.decrementAndGet();
				this.silentSeconds.set(0);
			})
			.takeUntilOther(this.lost.asMono())
			.doFinally((signal) -> OPEN.remove(this));
	}

	void end(Error caught) {
		this.lost.tryEmitError(new GeminiRequestException("The request ended with " + caught, caught));
	}

	private void suspect(Throwable error) {
		if (this.suspected
			.getAndUpdate((earlier) -> (earlier != null && isRelated(earlier)) ? earlier : error) == null) {
			lookAgain();
		}
	}

	private boolean isRelated(Throwable error) {
		return Stream.of(error.getStackTrace()).anyMatch((frame) -> this.advisorClasses.contains(frame.getClassName()));
	}

	private void lookAgain() {
		Schedulers.parallel().schedule(() -> {
			Throwable error = Objects.requireNonNull(this.suspected.get());
			boolean silent = !this.loop.isWorking() && this.demand.get() > 0;
			int seconds = this.silentSeconds.updateAndGet((before) -> silent ? before + 1 : 0);
			if (seconds >= (isRelated(error) ? SILENT_SECONDS : SILENT_SECONDS_IF_UNRELATED)) {
				this.lost.tryEmitError(new GeminiRequestException(
						"The stream has been silent since Reactor dropped a fatal error, probably an advisor's: "
								+ error,
						error));
			}
			else if (OPEN.contains(this)) {
				lookAgain();
			}
		}, 1, TimeUnit.SECONDS);
	}

}
