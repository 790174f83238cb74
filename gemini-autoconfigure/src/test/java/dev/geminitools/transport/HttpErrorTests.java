package dev.geminitools.transport;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;

import okhttp3.mockwebserver.MockResponse;
import okio.Buffer;
import okio.BufferedSink;
import okio.GzipSink;
import okio.Okio;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.retry.RetryPolicy;

import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiHttpError;
import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assumptions.assumeThat;

class HttpErrorTests extends AbstractWireTests {

	private static final String QUOTA = """
			{"error": {"code": 429, "status": "RESOURCE_EXHAUSTED", "message": "Too many",
			"details": [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "7.5s"}]}}""";

	private GeminiHttpError error(Delivery delivery, MockResponse response) {
		this.server.enqueue(response);
		return assertThatExceptionOfType(GeminiTransientApiException.class)
			.isThrownBy(() -> ask(delivery, model().retryPolicy(NO_RETRIES)))
			.actual()
			.getError();
	}

	@ParameterizedTest
	@EnumSource
	void errorInAnArrayKeepsItsReasonAndDelay(Delivery delivery) {
		for (int status : List.of(429, 200)) {
			GeminiHttpError error = error(delivery, status(status).setBody("[" + QUOTA + "]"));
			assertThat(error.status()).isEqualTo("RESOURCE_EXHAUSTED");
			assertThat(error.reason()).startsWith("Too many");
			assertThat(error.retryDelay()).isEqualTo(Duration.ofMillis(7500));
		}
	}

	@Test
	void gatewaysOwnWordsAreShown() {
		assertThat(error(Delivery.CALL, status(503).setBody("{\"error\":\"No route\"}")).reason())
			.isEqualTo("No route");
		assertThat(error(Delivery.CALL, status(503).setBody("no healthy upstream")).reason())
			.contains("may be a proxy's", "no healthy upstream");
	}

	@Test
	void retryAfterIsReadInEachForm() {
		Map<String, Long> millis = Map.of("2", 2000L, "0.5", 500L, "Tue, 03 Mar 2026 10:00:30 GMT", 30_000L,
				"Tuesday, 03-Mar-26 10:00:30 GMT", 30_000L, "Tue, 03 Mar 2026 09:00:00 GMT", 0L, "99999999999999999999",
				Integer.MAX_VALUE * 1000L);
		for (int status : List.of(429, 503)) {
			millis.forEach((value,
					delay) -> assertThat(error(Delivery.CALL,
							status(status).setHeader("Retry-After", value)
								.setHeader("Date", "Tue, 03 Mar 2026 10:00:00 GMT"))
						.retryDelay()).as(value).isEqualTo(Duration.ofMillis(delay)));
		}
		assertThat(error(Delivery.CALL, status(429).setHeader("Retry-After", "soon")).retryDelay()).isNull();
	}

	@Test
	void longerOfTwoDelaysWins() {
		assertThat(error(Delivery.CALL, status(429).setBody(QUOTA).setHeader("Retry-After", "2")).retryDelay())
			.isEqualTo(Duration.ofMillis(7500));
		assertThat(error(Delivery.CALL, status(429).setBody(QUOTA).setHeader("Retry-After", "9")).retryDelay())
			.isEqualTo(Duration.ofSeconds(9));
	}

	@ParameterizedTest
	@EnumSource
	void retryAfterIsWaitedFor(Delivery delivery) {
		this.server.enqueue(status(429).setHeader("Retry-After", "0.3"));
		this.server.enqueue(answer(delivery, "ok"));
		GeminiChatModelBuilder model = model().retryPolicy(RetryPolicy.builder().delay(Duration.ofHours(1)).build());
		long start = System.nanoTime();
		assertThat(ask(delivery, model)).isEqualTo("ok");
		assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(300));
	}

	@Test
	void whatCannotGetBetterIsNotRetried() {
		for (int status : List.of(407, 501, 505, 511)) {
			this.server.enqueue(status(status));
			assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> ask(Delivery.CALL, model()))
				.withMessageContaining("HTTP " + status);
		}
		assertThat(this.server.getRequestCount()).isEqualTo(4);
	}

	@Test
	void okHttpRepeatsNothingByItself() {
		error(Delivery.CALL, status(503).setHeader("Retry-After", "0"));
		error(Delivery.CALL, status(408));
		assertThat(this.server.getRequestCount()).isEqualTo(2);
	}

	@Test
	void authenticatorAnswersAChallenge() throws Exception {
		this.http.authenticator((route, response) -> response.request().newBuilder().header("X-Token", "new").build());
		this.server.enqueue(status(401));
		this.server.enqueue(answer(Delivery.CALL, "ok"));
		assertThat(ask(Delivery.CALL, model())).isEqualTo("ok");
		assertThat(received().getHeader("X-Token")).isNull();
		assertThat(received().getHeader("X-Token")).isEqualTo("new");
	}

	@Test
	void limitCountsTheReplyAfterDecompression() throws Exception {
		assumeThat(this.wire).as("One wire is enough for this much work").isEqualTo(Wire.HTTP_2);
		Buffer packed = new Buffer();
		try (BufferedSink sink = Okio.buffer(new GzipSink(packed))) {
			byte[] comments = (":" + "x".repeat(1022) + "\n").repeat(1024).getBytes(StandardCharsets.US_ASCII);
			for (int megabytes = 0; megabytes <= 128; megabytes++) {
				sink.write(comments);
			}
		}
		this.server.enqueue(new MockResponse().setBody(packed).setHeader("Content-Encoding", "gzip"));
		assertThatExceptionOfType(GeminiReplyException.class).isThrownBy(() -> ask(Delivery.STREAM, model()))
			.withMessageContaining("larger than the limit");
	}

	@Test
	void announcedLengthPastTheLimitIsRefusedUnread() {
		this.server.enqueue(body("{").setHeader("Content-Length", 1L << 40));
		assertThatExceptionOfType(GeminiReplyException.class).isThrownBy(() -> ask(Delivery.CALL, model()))
			.withMessageContaining("larger than the limit");
	}

}
