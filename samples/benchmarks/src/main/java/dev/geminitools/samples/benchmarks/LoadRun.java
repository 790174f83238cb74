package dev.geminitools.samples.benchmarks;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import com.google.genai.Client;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

/**
 * Ten thousand tool conversations with failing requests and cancelled streams. It fails
 * on a wrong answer, a tool that ran twice, or a leak.
 */
final class LoadRun {

	private static final int CONVERSATIONS = 10_000;

	private static final int WARM_UP = 1_000;

	private static final int WORKERS = 64;

	private static final long HEAP_TOLERANCE = 4 << 20;

	private final AtomicIntegerArray toolRuns = new AtomicIntegerArray(WARM_UP + CONVERSATIONS);

	private final AtomicInteger requests = new AtomicInteger();

	private final AtomicInteger wrongAnswers = new AtomicInteger();

	private final MockGeminiServer gemini;

	private final ChatClient chat;

	private LoadRun(MockGeminiServer gemini) {
		this.gemini = gemini;
		gemini.stopRecording();
		gemini.respondWith(this::reply);
		// Idle connections go after two seconds in place of five minutes. A leaked one is
		// never idle.
		Client client = GeminiClients.build(Clients.to(gemini.baseUrl()),
				new OkHttpClient.Builder().connectionPool(new ConnectionPool(5, 2, TimeUnit.SECONDS)));
		this.chat = ChatClient
			.builder(GeminiChatModel.builder(client)
				.options(GoogleGenAiChatOptions.builder().model(Work.MODEL).build())
				.retryPolicy(RetryPolicy.builder().maxRetries(12).delay(Duration.ofMillis(2)).build())
				.build())
			.defaultTools(this)
			.build();
	}

	static void run() throws InterruptedException {
		try (MockGeminiServer gemini = MockGeminiServer.start()) {
			new LoadRun(gemini).measure();
		}
	}

	private void measure() throws InterruptedException {
		converse(0, WARM_UP, 1);
		Thread.sleep(15_000);
		Resources before = Resources.of(this.gemini);
		int earlierRequests = this.requests.get();
		long start = System.nanoTime();
		converse(WARM_UP, CONVERSATIONS, WORKERS);
		long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
		long notOnce = IntStream.range(0, this.toolRuns.length())
			.filter((number) -> this.toolRuns.get(number) != 1)
			.count();
		System.out.printf(
				"%d conversations, %d requests in %d s: %d wrong answers, %d tools that did not run exactly once%n",
				CONVERSATIONS, this.requests.get() - earlierRequests, seconds, this.wrongAnswers.get(), notOnce);
		Resources after = Resources.of(this.gemini);
		// Reactor's idle threads take up to two minutes to end.
		for (int waits = 0; waits < 30 && after.exceeds(before); waits++) {
			Thread.sleep(5_000);
			after = Resources.of(this.gemini);
		}
		System.out.println("Before: " + before + "\nAfter:  " + after);
		this.gemini.verify();
		Assert.state(this.wrongAnswers.get() == 0 && notOnce == 0 && !after.exceeds(before), "The load run failed");
	}

	private void converse(int first, int count, int workers) throws InterruptedException {
		ExecutorService pool = Executors.newFixedThreadPool(workers);
		IntStream.range(first, first + count).forEach((number) -> pool.execute(() -> {
			String expected = isCancelled(number) ? "Twice " : "Twice " + number + " is " + 2 * number;
			String answer = answerTo(number);
			if (!expected.equals(answer)) {
				System.out.println("Expected '" + expected + "' but got '" + answer + "'");
				this.wrongAnswers.incrementAndGet();
			}
		}));
		pool.shutdown();
		Assert.state(pool.awaitTermination(10, TimeUnit.MINUTES), "The conversations did not end");
	}

	private @Nullable String answerTo(int number) {
		ChatClient.ChatClientRequestSpec request = this.chat.prompt(String.valueOf(number));
		try {
			if (number % 2 == 0) {
				return request.call().content();
			}
			return isCancelled(number) ? request.stream().content().blockFirst()
					: request.stream().content().collect(Collectors.joining()).block();
		}
		catch (RuntimeException ex) {
			return ex.toString();
		}
	}

	private static boolean isCancelled(int number) {
		return number % 20 == 1;
	}

	@Tool(description = "Doubles a number")
	int twice(int number) {
		this.toolRuns.incrementAndGet(number);
		return 2 * number;
	}

	private Reply reply(RecordedRequest request) {
		int count = this.requests.incrementAndGet();
		if (count % 10 == 0) {
			return List.of(Reply.error(503, "Overloaded"), Reply.rateLimited(Duration.ofMillis(5)), Reply.disconnect())
				.get(count / 10 % 3);
		}
		int number = Integer.parseInt(request.body().at("/contents/0/parts/0/text").asString());
		JsonNode result = request.body().findPath("functionResponse");
		if (result.isMissingNode()) {
			return Reply.call("twice", "{\"number\":" + number + "}");
		}
		Reply answer = Reply.stream("Twice ", number + " is " + result.at("/response/result"));
		return isCancelled(number) ? answer.thenSilence() : answer;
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
