package dev.geminitools.samples.benchmarks;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

import org.springframework.ai.tool.annotation.Tool;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The tools of {@link LoadRun}, which count the runs of each call.
 */
final class LoadTools {

	static final int CALLS_PER_TURN = 3;

	private final AtomicIntegerArray runs;

	private final AtomicInteger hanging = new AtomicInteger();

	private final Map<Integer, Runnable> stoppers = new ConcurrentHashMap<>();

	LoadTools(int conversations) {
		this.runs = new AtomicIntegerArray(conversations * CALLS_PER_TURN);
	}

	void whenStopping(int conversation, Runnable stopper) {
		this.stoppers.put(conversation, stopper);
	}

	int runsOf(int call) {
		return this.runs.get(call);
	}

	int hanging() {
		return this.hanging.get();
	}

	@Tool(description = "Doubles the number of the call, after a moment")
	Mono<Integer> twice(int call) {
		this.runs.incrementAndGet(call);
		return Mono.just(2 * call).delayElement(Duration.ofMillis(ThreadLocalRandom.current().nextInt(4)));
	}

	@Tool(description = "Doubles the number of the call, on Reactor's shared threads")
	Mono<Integer> elastic(int call) {
		return Mono.fromCallable(() -> {
			this.runs.incrementAndGet(call);
			return 2 * call;
		}).subscribeOn(Schedulers.boundedElastic());
	}

	@Tool(description = "Never ends by itself")
	void late(int call) throws InterruptedException {
		this.runs.incrementAndGet(call);
		hang();
	}

	@Tool(description = "Has its conversation stopped while it runs")
	void stop(int call) throws InterruptedException {
		this.runs.incrementAndGet(call);
		ForkJoinPool.commonPool().execute(Objects.requireNonNull(this.stoppers.remove(call / CALLS_PER_TURN)));
		hang();
	}

	@Tool(description = "Must not run once its conversation is stopped")
	void refund(int call) {
		this.runs.incrementAndGet(call);
	}

	private void hang() throws InterruptedException {
		this.hanging.incrementAndGet();
		try {
			Thread.sleep(Long.MAX_VALUE);
		}
		finally {
			this.hanging.decrementAndGet();
		}
	}

}
