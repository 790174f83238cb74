package dev.geminitools.samples.benchmarks;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import okhttp3.ConnectionPool;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.util.Assert;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;

import dev.geminitools.autoconfigure.GeminiHttpClientCustomizer;
import dev.geminitools.chat.GeminiChatModelBuilderCustomizer;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;

/**
 * Ten thousand conversations with parallel tools, timeouts and cancellations, over
 * failing requests, stale connections and an overloaded model. It fails on a wrong
 * answer, a result under the wrong call, a tool that ran twice or after a cancellation,
 * or a leak. It ends with a {@link ShutdownRun}.
 */
final class LoadRun {

	private static final int CONVERSATIONS = 10_000;

	private static final int WARM_UP = 1_000;

	private static final int WORKERS = 64;

	private static final long HEAP_TOLERANCE = 4 << 20;

	private static final String FALLBACK_MODEL = "gemini-3.5-flash-lite";

	private static final String STOPPED = "stopped";

	private static final int CALLS = LoadTools.CALLS_PER_TURN;

	private final LoadTools tools = new LoadTools(WARM_UP + CONVERSATIONS);

	private final AtomicInteger fallbackRequests = new AtomicInteger();

	private final AtomicInteger requests = new AtomicInteger();

	private final AtomicInteger wrongAnswers = new AtomicInteger();

	private final MockGeminiServer gemini;

	private final ConfigurableApplicationContext context;

	private final ChatClient chat;

	private LoadRun(MockGeminiServer gemini) {
		this.gemini = gemini;
		gemini.stopRecording();
		gemini.respondWith(this::reply);
		// Idle connections go after two seconds in place of five minutes. A leaked one is
		// never idle.
		GeminiHttpClientCustomizer pool = (http) -> http.connectionPool(new ConnectionPool(5, 2, TimeUnit.SECONDS));
		GeminiChatModelBuilderCustomizer retries = (model) -> model
			.retryPolicy(RetryPolicy.builder().maxRetries(12).delay(Duration.ofMillis(2)).build());
		this.context = Applications.withStarter(gemini.baseUrl(), List.of(pool, retries),
				"fallback-models=" + FALLBACK_MODEL, "execution[0].match=twice,elastic,late,stop",
				"execution[0].parallel=true", "execution[1].match=late", "execution[1].timeout=50ms",
				"execution[2].match=charge", "execution[2].timeout=10s");
		this.chat = this.context.getBean(ChatClient.Builder.class).defaultTools(this.tools).build();
	}

	static void run() throws InterruptedException {
		// Reactor's idle threads go after two seconds in place of a minute.
		Schedulers.setFactory(new Schedulers.Factory() {
			@Override
			public Scheduler newBoundedElastic(int threads, int queue, ThreadFactory factory, int idleSeconds) {
				return Schedulers.Factory.super.newBoundedElastic(threads, queue, factory, 2);
			}
		});
		ParallelCalls.run();
		try (MockGeminiServer gemini = MockGeminiServer.start()) {
			new LoadRun(gemini).measure();
		}
	}

	private void measure() throws InterruptedException {
		converse(0, WARM_UP, 1);
		Thread.sleep(15_000);
		Resources before = Resources.of(this.gemini);
		int earlierRequests = this.requests.get();
		this.fallbackRequests.set(0);
		long start = System.nanoTime();
		converse(WARM_UP, CONVERSATIONS, WORKERS);
		long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
		System.out.printf("%d conversations, %d requests in %d s, %d of them to the fallback model%n", CONVERSATIONS,
				this.requests.get() - earlierRequests, seconds, this.fallbackRequests.get());
		Resources after = Resources.of(this.gemini);
		// Idle threads take a while to end.
		for (int waits = 0; waits < 45 && after.exceeds(before); waits++) {
			Thread.sleep(2_000);
			after = Resources.of(this.gemini);
		}
		long wrongRuns = IntStream.range(0, (WARM_UP + CONVERSATIONS) * CALLS).filter(this::ranWrongly).count();
		System.out.printf("%d wrong answers, %d tools that ran too often or not at all, %d still running%n",
				this.wrongAnswers.get(), wrongRuns, this.tools.hanging());
		System.out.println("Before: " + before + "\nAfter:  " + after);
		this.gemini.verify();
		Assert.state(
				this.wrongAnswers.get() == 0 && wrongRuns == 0 && this.tools.hanging() == 0 && !after.exceeds(before),
				"The load run failed");
		ShutdownRun.run(this.gemini, this.context);
		this.gemini.verify();
	}

	private boolean ranWrongly(int call) {
		Kind kind = Kind.of(call / CALLS);
		String tool = kind.tools.get(call % CALLS);
		int runs = this.tools.runsOf(call);
		// A timeout or a cancellation may come before a tool's thread has begun.
		boolean mayBeLeftOut = tool.equals("late") || (kind == Kind.STOPPED_IN_TOOL && tool.equals("twice"));
		return tool.equals("refund") ? runs != 0 : runs != 1 && !(mayBeLeftOut && runs == 0);
	}

	private void converse(int first, int count, int workers) throws InterruptedException {
		ExecutorService pool = Executors.newFixedThreadPool(workers);
		IntStream.range(first, first + count).forEach((number) -> pool.execute(() -> {
			String expected = expectedAnswer(number);
			String answer = answerTo(number);
			if (!expected.equals(answer)) {
				System.out.println("Expected '" + expected + "' but got '" + answer + "'");
				this.wrongAnswers.incrementAndGet();
			}
		}));
		pool.shutdown();
		Assert.state(pool.awaitTermination(10, TimeUnit.MINUTES), "The conversations did not end");
	}

	private static String expectedAnswer(int number) {
		int first = number * CALLS;
		return switch (Kind.of(number)) {
			case STOPPED_IN_TOOL -> STOPPED;
			case STOPPED_IN_ANSWER -> "Results: ";
			case TIMEOUT ->
				"Results: %d=%d %d=unknown %d=%d".formatted(first, 2 * first, first + 1, first + 2, 2 * (first + 2));
			case PLAIN,
					OVERLOADED ->
				IntStream.range(first, first + CALLS)
					.mapToObj((call) -> call + "=" + 2 * call)
					.collect(Collectors.joining(" ", "Results: ", ""));
		};
	}

	private @Nullable String answerTo(int number) {
		ChatClient.ChatClientRequestSpec request = this.chat.prompt(String.valueOf(number));
		try {
			return (number % 2 == 0) ? call(number, request) : stream(number, request.stream().content());
		}
		catch (RuntimeException ex) {
			return Thread.interrupted() ? STOPPED : ex.toString();
		}
	}

	private @Nullable String call(int number, ChatClient.ChatClientRequestSpec request) {
		if (Kind.of(number) == Kind.STOPPED_IN_TOOL) {
			this.tools.whenStopping(number, Thread.currentThread()::interrupt);
		}
		return request.call().content();
	}

	private @Nullable String stream(int number, Flux<String> content) {
		if (Kind.of(number) == Kind.STOPPED_IN_TOOL) {
			CompletableFuture<String> stop = new CompletableFuture<>();
			this.tools.whenStopping(number, () -> stop.complete(STOPPED));
			return content.takeUntilOther(Mono.fromFuture(stop)).defaultIfEmpty(STOPPED).blockLast();
		}
		return (Kind.of(number) == Kind.STOPPED_IN_ANSWER) ? content.blockFirst()
				: content.collect(Collectors.joining()).block();
	}

	private Reply reply(RecordedRequest request) {
		int count = this.requests.incrementAndGet();
		int number = Integer.parseInt(request.body().at("/contents/0/parts/0/text").asString());
		Kind kind = Kind.of(number);
		if (count % 1_000 == 1) {
			this.gemini.closeIdleConnections();
		}
		if (request.model().equals(FALLBACK_MODEL)) {
			this.fallbackRequests.incrementAndGet();
		}
		else if (kind == Kind.OVERLOADED) {
			return Reply.error(503, "Overloaded");
		}
		if (count % 10 == 0) {
			return List.of(Reply.error(503, "Overloaded"), Reply.rateLimited(Duration.ofMillis(5)), Reply.disconnect())
				.get(count / 10 % 3);
		}
		if (request.body().get("contents").size() == 1) {
			IntFunction<String> arguments = (place) -> "{\"call\":" + (number * CALLS + place) + "}";
			return Reply.call(kind.tools.get(0), arguments.apply(0))
				.andCall(kind.tools.get(1), arguments.apply(1))
				.andCall(kind.tools.get(2), arguments.apply(2));
		}
		if (kind == Kind.STOPPED_IN_TOOL) {
			System.out.println("A request followed the cancellation of " + number);
			this.wrongAnswers.incrementAndGet();
		}
		Reply answer = Reply.stream("Results: ", pairs(request.body()));
		return (kind == Kind.STOPPED_IN_ANSWER) ? answer.thenSilence() : answer;
	}

	// Each call with the result that stands in its place and has its id.
	private static String pairs(JsonNode request) {
		List<JsonNode> calls = request.findValues("functionCall");
		List<JsonNode> results = request.findValues("functionResponse");
		return IntStream.range(0, calls.size()).mapToObj((place) -> {
			JsonNode result = results.get(place);
			String value = result.at("/response/error").asString("").contains("outcome is unknown") ? "unknown"
					: result.at("/response/result").toString();
			return calls.get(place).at("/args/call") + "="
					+ (result.path("id").equals(calls.get(place).path("id")) ? value : "misplaced");
		}).collect(Collectors.joining(" "));
	}

	private enum Kind {

		PLAIN("twice", "elastic", "twice"), OVERLOADED("elastic", "elastic", "elastic"),
		TIMEOUT("twice", "late", "twice"), STOPPED_IN_ANSWER("twice", "twice", "twice"),
		STOPPED_IN_TOOL("twice", "stop", "refund");

		@SuppressWarnings("ImmutableEnumChecker")
		private final List<String> tools;

		Kind(String... tools) {
			this.tools = List.of(tools);
		}

		// Even numbers are calls, and odd ones streams.
		static Kind of(int number) {
			return switch (number % 20) {
				case 1 -> STOPPED_IN_ANSWER;
				case 2, 3 -> STOPPED_IN_TOOL;
				case 4, 5 -> TIMEOUT;
				case 6, 7 -> OVERLOADED;
				default -> PLAIN;
			};
		}

	}

	private record Resources(int threads, int connections, long heapBytes) {

		static Resources of(MockGeminiServer gemini) {
			ManagementFactory.getMemoryMXBean().gc();
			return new Resources(ManagementFactory.getThreadMXBean().getThreadCount(), gemini.openConnections(),
					ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
		}

		boolean exceeds(Resources start) {
			return this.threads > start.threads || this.connections > start.connections
					|| this.heapBytes > start.heapBytes + HEAP_TOLERANCE;
		}

	}

}
