package dev.geminitools.samples.benchmarks;

import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.util.Assert;
import reactor.core.publisher.Flux;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

/**
 * Five hundred two-second streams at once through {@code ChatClient}, against one alone.
 */
final class ConcurrentStreams {

	private static final int CHUNKS = 11;

	private ConcurrentStreams() {
	}

	static void run() {
		try (MockGeminiServer gemini = MockGeminiServer.start()) {
			gemini.respondWith(
					(request) -> Reply
						.stream(Collections.nCopies(CHUNKS, request.body().at("/contents/0/parts/0/text").asString())
							.toArray(String[]::new))
						.withChunkDelay(Duration.ofMillis(200)));
			ChatClient chat = ChatClient
				.create(GeminiChatModel.builder(GeminiClients.build(Clients.to(gemini.baseUrl()))).build());
			millisFor(chat, 1);
			long one = millisFor(chat, 1);
			System.out.println("One stream: " + one + " ms");
			// The first batch also pays for starting threads and compiling.
			for (int batch = 1; batch <= 3; batch++) {
				long many = millisFor(chat, 500);
				System.out.printf(Locale.ROOT, "Batch %d of 500: %d ms, %.2f times as long%n", batch, many,
						(double) many / one);
			}
		}
	}

	private static long millisFor(ChatClient chat, int streams) {
		long start = System.nanoTime();
		Flux.range(0, streams)
			.map((number) -> "#" + number)
			.flatMap(
					(prompt) -> chat.prompt(prompt)
						.stream()
						.content()
						.collect(Collectors.joining())
						.doOnNext((answer) -> Assert.state(answer.equals(prompt.repeat(CHUNKS)),
								"A stream got another's text")),
					streams)
			.blockLast();
		return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
	}

}
