package dev.geminitools.samples.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import com.sun.management.OperatingSystemMXBean;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.Assert;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Many conversations at once that each run a slow tool, through the injected
 * {@code ChatClient} on default settings.
 */
final class ToolStreams {

	private static final int STREAMS = 1_000;

	private static final int BATCHES = 3;

	private static final Duration LIMIT = Duration.ofSeconds(10);

	private static final Duration SECOND = Duration.ofSeconds(1);

	private static final String CALL = Work.reply(
			"{\"functionCall\":{\"id\":\"c1\",\"name\":\"lookUp\",\"args\":{\"order\":17}}," + Work.SIGNATURE + "}",
			true);

	private final String contender;

	private final ChatClient chat;

	private ToolStreams(String contender, ChatClient chat) {
		this.contender = contender;
		this.chat = chat;
	}

	static void run(List<String> contenders) throws IOException {
		for (String contender : contenders) {
			if (contender.equals(Contender.SPRING_AI)) {
				// Each tool that is interrupted at the limit would be logged.
				Hooks.onErrorDropped((interrupted) -> {
				});
			}
			try (SinkServer server = SinkServer.forToolRounds(CALL, Work.TEXT_REPLY);
					ConfigurableApplicationContext context = Applications.of(contender, server.baseUrl())) {
				new ToolStreams(contender, context.getBean(ChatClient.Builder.class).build()).measure();
			}
		}
	}

	private void measure() {
		if (isStarter()) {
			compareWithOne("blocking, in a new JVM", blocking(SECOND), 1);
			for (int batch = 0; batch < 15; batch++) {
				time(STREAMS, blocking(Duration.ZERO), this::stream);
			}
		}
		compareWithOne("blocking", blocking(SECOND), BATCHES);
		compareStreamsWithCalls();
		compareWithOne("Mono.delay", reactive(Schedulers::immediate), BATCHES);
		compareWithOne("Mono.delay, then boundedElastic", reactive(Schedulers::boundedElastic), BATCHES);
	}

	private boolean isStarter() {
		return this.contender.equals(Contender.STARTER);
	}

	private static ToolFactory blocking(Duration pause) {
		return (results) -> new BlockingTool(pause, results);
	}

	private ToolFactory reactive(Supplier<Scheduler> scheduler) {
		return (results) -> {
			Mono<Integer> shortWork = Mono.fromCallable(results::incrementAndGet).subscribeOn(scheduler.get());
			Mono<Integer> work = Mono.delay(SECOND).then(shortWork);
			// Spring AI does not wait for a Mono, so there the tool has to.
			return isStarter() ? new ReactiveTool(work) : new AwaitingTool(work);
		};
	}

	private void compareWithOne(String name, ToolFactory tool, int batches) {
		time(1, tool, this::stream);
		Batch one = time(1, tool, this::stream);
		Assert.state(one.finished(), "One stream alone did not finish");
		List<Batch> many = new ArrayList<>();
		do {
			many.add(time(STREAMS, tool, this::stream));
		}
		while (many.size() < batches && many.stream().allMatch(Batch::finished));
		many.sort(Comparator.comparing(Batch::millis));
		// A batch that did not finish is the slowest, and is not hidden by the median.
		Batch shown = many.get(many.stream().allMatch(Batch::finished) ? many.size() / 2 : many.size() - 1);
		System.out.printf(Locale.ROOT, "%s, %d streams, %s: %s%n", this.contender, STREAMS, name, shown.against(one));
	}

	private void compareStreamsWithCalls() {
		ToolFactory tool = blocking(Duration.ofSeconds(2));
		Scheduler callers = Schedulers.newBoundedElastic(100, 100, "caller");
		time(100, tool, (tools) -> call(tools).subscribeOn(callers));
		Batch calls = time(100, tool, (tools) -> call(tools).subscribeOn(callers));
		callers.dispose();
		Assert.state(calls.finished(), "The calls did not finish");
		System.out.printf("%s, 100 streams with a tool of 2 s, against 100 calls: %s%n", this.contender,
				time(100, tool, this::stream).against(calls));
	}

	private Mono<String> call(Object tool) {
		return Mono.fromCallable(() -> this.chat.prompt(Work.QUESTION).tools(tool).call().content());
	}

	private Mono<String> stream(Object tool) {
		return Flux.defer(() -> this.chat.prompt(Work.QUESTION).tools(tool).stream().content())
			.collect(Collectors.joining());
	}

	private Batch time(int count, ToolFactory tool, Function<Object, Mono<String>> request) {
		AtomicInteger results = new AtomicInteger();
		Mono<String> conversation = request.apply(tool.countingIn(results));
		OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
		// Like a web server's event loops. Mono.delay must not queue behind them.
		Scheduler subscribers = Schedulers.newParallel("subscriber");
		long cpu = system.getProcessCpuTime();
		long start = System.nanoTime();
		long ended = Objects.requireNonNull(Flux.range(0, count)
			.flatMap((number) -> conversation.subscribeOn(subscribers), count)
			.doOnNext((answer) -> Assert.state(answer.equals(Work.ANSWER), "A conversation got a wrong answer"))
			.take(LIMIT)
			.count()
			.block());
		Batch batch = new Batch(count, ended, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
				TimeUnit.NANOSECONDS.toMillis(system.getProcessCpuTime() - cpu));
		subscribers.dispose();
		if (batch.finished()) {
			Assert.state(results.get() == count, "Not every conversation ran its tool once");
		}
		else {
			// What is left of this batch must not hold the threads of the next.
			Schedulers.shutdownNow();
		}
		return batch;
	}

	// Each batch has its own count, which the tools of an abandoned batch cannot raise.
	private interface ToolFactory {

		Object countingIn(AtomicInteger results);

	}

	private record Batch(int started, long ended, long millis, long cpuMillis) {

		boolean finished() {
			return this.ended == this.started;
		}

		String against(Batch other) {
			return finished()
					? String.format(Locale.ROOT, "%d ms against %d ms, %.2f times as long (%d ms of CPU)", this.millis,
							other.millis, (double) this.millis / other.millis, this.cpuMillis)
					: "did not finish; %d ended in %d ms".formatted(this.ended, this.millis);
		}

	}

	record BlockingTool(Duration pause, AtomicInteger results) {

		@Tool(description = "Looks up an order")
		int lookUp(int order) throws InterruptedException {
			Thread.sleep(this.pause.toMillis());
			return this.results.incrementAndGet();
		}

	}

	record ReactiveTool(Mono<Integer> work) {

		@Tool(description = "Looks up an order")
		Mono<Integer> lookUp(int order) {
			return this.work;
		}

	}

	record AwaitingTool(Mono<Integer> work) {

		@Tool(description = "Looks up an order")
		int lookUp(int order) {
			return Objects.requireNonNull(this.work.block());
		}

	}

}
