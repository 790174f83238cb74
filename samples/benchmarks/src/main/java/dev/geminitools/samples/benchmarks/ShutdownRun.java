package dev.geminitools.samples.benchmarks;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.Assert;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;

/**
 * Closes an application in the midst of conversations whose round is {@code reserve},
 * {@code charge} and {@code ship}. It fails on half a round, a tool that ran twice, a
 * wrong answer, or a request that does not end.
 */
final class ShutdownRun {

	private static final int WORKERS = 64;

	private static final int ROUNDS_BEFORE_SHUTDOWN = 200;

	private static final List<String> STEPS = List.of("reserve", "charge", "ship");

	private static final String ANSWER = "Shipped.";

	private final Map<Integer, List<String>> steps = new ConcurrentHashMap<>();

	private final CountDownLatch underWay = new CountDownLatch(ROUNDS_BEFORE_SHUTDOWN);

	private final AtomicInteger orders = new AtomicInteger();

	private final AtomicInteger wrongAnswers = new AtomicInteger();

	private final Map<String, Integer> failures = new ConcurrentHashMap<>();

	private volatile boolean closing;

	private ShutdownRun() {
	}

	static void run(MockGeminiServer gemini, ConfigurableApplicationContext context) throws InterruptedException {
		gemini.respondWith(ShutdownRun::reply);
		new ShutdownRun().measure(context);
	}

	private void measure(ConfigurableApplicationContext context) throws InterruptedException {
		ChatClient chat = context.getBean(ChatClient.Builder.class).defaultTools(this).build();
		ExecutorService pool = Executors.newFixedThreadPool(WORKERS);
		for (int worker = 0; worker < WORKERS; worker++) {
			pool.execute(() -> converseUntilRefused(chat));
		}
		pool.shutdown();
		Assert.state(this.underWay.await(1, TimeUnit.MINUTES), "The conversations did not begin");
		long running = halfRounds();
		this.closing = true;
		long start = System.nanoTime();
		context.close();
		boolean ended = pool.awaitTermination(30, TimeUnit.SECONDS);
		pool.shutdownNow();
		System.out.printf(
				"Shutdown during %d rounds: every request %s after %d ms, with %d half or doubled rounds and %d wrong answers%nFailures: %s%n",
				running, ended ? "had ended" : "had NOT ended",
				TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start), halfRounds(), this.wrongAnswers.get(),
				this.failures);
		Assert.state(running > 0, "The shutdown met no running round");
		Assert.state(ended && halfRounds() == 0 && this.wrongAnswers.get() == 0, "The shutdown run failed");
	}

	private long halfRounds() {
		return this.steps.values().stream().filter((done) -> !done.equals(STEPS)).count();
	}

	private void converseUntilRefused(ChatClient chat) {
		try {
			while (!Thread.currentThread().isInterrupted()) {
				int order = this.orders.incrementAndGet();
				ChatClient.ChatClientRequestSpec request = chat.prompt(String.valueOf(order));
				String answer = (order % 2 == 0) ? request.call().content()
						: request.stream().content().collect(Collectors.joining()).block();
				if (!ANSWER.equals(answer) || !STEPS.equals(this.steps.get(order))) {
					this.wrongAnswers.incrementAndGet();
				}
			}
		}
		catch (RuntimeException ex) {
			this.failures.merge(ex.toString(), 1, Integer::sum);
			if (!this.closing) {
				this.wrongAnswers.incrementAndGet();
			}
		}
	}

	private static Reply reply(RecordedRequest request) {
		if (request.body().get("contents").size() > 1) {
			return Reply.text(ANSWER);
		}
		String order = "{\"order\":" + request.body().at("/contents/0/parts/0/text").asString() + "}";
		return Reply.call("reserve", order).andCall("charge", order).andCall("ship", order);
	}

	@Tool(description = "Reserves the goods")
	void reserve(int order) throws InterruptedException {
		note(order, "reserve");
		this.underWay.countDown();
		Thread.sleep(ThreadLocalRandom.current().nextInt(50, 150));
	}

	@Tool(description = "Charges the customer")
	Mono<Boolean> charge(int order) {
		return Mono.delay(Duration.ofMillis(50))
			.then(Mono.fromCallable(() -> note(order, "charge")).subscribeOn(Schedulers.boundedElastic()));
	}

	@Tool(description = "Ships the goods")
	void ship(int order) {
		note(order, "ship");
	}

	private boolean note(int order, String step) {
		return this.steps.computeIfAbsent(order, (absent) -> new CopyOnWriteArrayList<>()).add(step);
	}

}
