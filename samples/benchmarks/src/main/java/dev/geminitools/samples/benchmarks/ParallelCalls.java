package dev.geminitools.samples.benchmarks;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.Assert;

import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;

/**
 * Times a whole conversation with five calls of about a second in one turn.
 */
final class ParallelCalls {

	private static final List<Integer> MILLIS = List.of(900, 1_000, 800, 950, 850);

	private static final int REPEATS = 5;

	private ParallelCalls() {
	}

	static void run() {
		try (MockGeminiServer gemini = MockGeminiServer.start();
				ConfigurableApplicationContext context = Applications.withStarter(gemini.baseUrl(),
						"execution[0].match=*", "execution[0].parallel=true", "execution[0].timeout=30s")) {
			gemini.respondWith(ParallelCalls::reply);
			ChatClient chat = context.getBean(ChatClient.Builder.class).defaultTools(new ParallelCalls()).build();
			System.out.printf(Locale.ROOT,
					"Five parallel calls, against the slowest: %.2f times in a call, %.2f in a stream%n",
					medianRatio(() -> chat.prompt("Go").call().content()),
					medianRatio(() -> chat.prompt("Go").stream().content().blockLast()));
			gemini.verify();
		}
	}

	private static double medianRatio(Runnable conversation) {
		long[] nanos = new long[REPEATS];
		for (int i = 0; i < REPEATS; i++) {
			long start = System.nanoTime();
			conversation.run();
			nanos[i] = System.nanoTime() - start;
		}
		Arrays.sort(nanos);
		return nanos[REPEATS / 2] / 1e6 / Collections.max(MILLIS);
	}

	private static Reply reply(RecordedRequest request) {
		if (request.body().findValues("result").size() == MILLIS.size()) {
			return Reply.text("Done.");
		}
		Assert.state(request.body().get("contents").size() == 1, "A tool failed");
		Reply calls = Reply.text("Waiting.");
		for (int millis : MILLIS) {
			calls = calls.andCall("pause", "{\"millis\":" + millis + "}");
		}
		return calls;
	}

	@Tool(description = "Waits")
	void pause(int millis) throws InterruptedException {
		Thread.sleep(millis);
	}

}
