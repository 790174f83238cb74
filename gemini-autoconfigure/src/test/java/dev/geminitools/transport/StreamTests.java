package dev.geminitools.transport;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.retry.TransientAiException;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiTimeoutException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Gate;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class StreamTests extends AbstractGeminiTests {

	private GeminiChatModelBuilder model(boolean usersClient) {
		return usersClient ? model(developerApi(this.gemini).build(), GEMINI_3) : model();
	}

	private void awaitExchanges(int count) {
		await().untilAsserted(() -> assertThat(this.gemini.activeExchanges()).isEqualTo(count));
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void eachChunkIsDeliveredBeforeTheNextIsSent(boolean usersClient) {
		Gate gate = new Gate();
		this.gemini.enqueue(Reply.stream("a", "b", "c").withGate(gate));
		StepVerifier.create(ask(model(usersClient)).tools(this.weather).stream().content())
			.expectNext("a")
			.then(gate::release)
			.expectNext("b")
			.then(gate::open)
			.expectNext("c")
			.expectComplete()
			.verify(Delivery.PATIENCE);
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void streamThatBreaksOffFailsAfterItsChunksAndIsNotRetried(boolean usersClient) {
		Reply start = Reply.stream("a", "b");
		for (Reply reply : List.of(start.withoutFinishReason(), start.thenError(503, "Overloaded"),
				start.thenBareError(503, "Overloaded"), start.thenDisconnect())) {
			this.gemini.enqueue(reply);
			StepVerifier.create(ask(model(usersClient)).stream().content())
				.expectNext("a", "b")
				.expectError(TransientAiException.class)
				.verify(Delivery.PATIENCE);
		}
		this.gemini.verify();
	}

	@Test
	void errorInsideAStreamKeepsGeminisReason() {
		for (Reply reply : List.of(Reply.text("a").thenError(400, "Because"),
				Reply.text("a").thenBareError(400, "Because"))) {
			this.gemini.enqueue(reply);
			assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> Delivery.STREAM.content(ask()))
				.withMessageContaining("Because");
		}
	}

	@Test
	void subscribingReturnsAndCancellingClosesTheConnectionWhileTheServerIsSilent() {
		for (Reply reply : List.of(Reply.silence(), Reply.text("a").thenSilence())) {
			this.gemini.enqueue(reply);
			Disposable subscription = model().build().stream("Go").subscribe();
			awaitExchanges(1);
			subscription.dispose();
			awaitExchanges(0);
		}
	}

	@Test
	void cancellingThroughChatClientClosesTheConnection() {
		this.gemini.enqueue(Reply.text("a").thenSilence());
		assertThat(ask().tools(this.weather).stream().content().blockFirst(Delivery.PATIENCE)).isEqualTo("a");
		awaitExchanges(0);
	}

	@Test
	void timeoutClosesTheConnection() {
		this.gemini.enqueue(Reply.text("a").thenSilence());
		StepVerifier.create(ask(model().timeout(Duration.ofSeconds(1))).stream().content())
			.expectNext("a")
			.expectError(GeminiTimeoutException.class)
			.verify(Delivery.PATIENCE);
		awaitExchanges(0);
	}

	@Test
	void usersClientReleasesTheSubscriberAndTheSocketAtOnce() {
		this.gemini.enqueue(Reply.stream("a", "b", "c").withGate(new Gate()));
		assertThat(ask(model(true)).stream().content().blockFirst(Delivery.PATIENCE)).isEqualTo("a");
		awaitExchanges(0);
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void healthyStreamOutlivesTheTimeout(boolean usersClient) {
		this.gemini.enqueue(Reply.stream("0123456789abcd".split("")).withChunkDelay(Duration.ofMillis(100)));
		assertThat(Delivery.STREAM.content(ask(model(usersClient).timeout(Duration.ofSeconds(1)))))
			.isEqualTo("0123456789abcd");
	}

	@Test
	void fiveHundredStreamsAreOpenTogetherWithoutCrossTalk() {
		Gate gate = new Gate();
		this.gemini
			.respondWith((request) -> Reply.stream("for ", request.body().at("/contents/0/parts/0/text").asString())
				.withGate(gate));
		GeminiChatModel model = model().build();
		CompletableFuture<List<String>> answers = Flux.range(0, 500)
			.flatMapSequential((number) -> model.stream("#" + number).collect(Collectors.joining()), 500)
			.collectList()
			.toFuture();
		await().atMost(Delivery.PATIENCE).until(() -> this.gemini.activeExchanges() == 500);
		gate.open();
		assertThat(answers).succeedsWithin(Delivery.PATIENCE)
			.isEqualTo(IntStream.range(0, 500).mapToObj((number) -> "for #" + number).toList());
	}

}
