package dev.geminitools.transport;

import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.common.util.concurrent.Uninterruptibles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@ParameterizedClass
@EnumSource(Delivery.class)
class CredentialsTests extends AbstractGeminiTests {

	@Parameter
	Delivery delivery;

	private final AtomicInteger refreshes = new AtomicInteger();

	@Test
	void refreshThatTimesOutIsRetried() {
		this.gemini.enqueue(Reply.text("ok"));
		assertThat(this.delivery.content(ask(refreshing(() -> {
			if (this.refreshes.get() == 1) {
				Faults.<RuntimeException>sneak(new SocketTimeoutException("Read timed out"));
			}
		})))).isEqualTo("ok");
		assertThat(this.gemini.lastRequest().header("Authorization")).isEqualTo("Bearer " + VERTEX_TOKEN);
	}

	@Test
	void refreshThatKeepsTimingOutIsNamed() {
		GeminiChatModelBuilder model = refreshing(
				() -> Faults.<RuntimeException>sneak(new SocketTimeoutException("Read timed out")));
		assertThatExceptionOfType(GeminiConnectionException.class).isThrownBy(() -> this.delivery.content(ask(model)))
			.withMessageContainingAll("access token", "Read timed out");
		assertThat(this.refreshes).hasValue(3);
	}

	@Test
	void refreshThatHangsEndsWithinTheTimeout() {
		CountDownLatch over = new CountDownLatch(1);
		GeminiChatModelBuilder model = refreshing(() -> Uninterruptibles.awaitUninterruptibly(over))
			.timeout(Duration.ofMillis(200));
		try {
			assertThatExceptionOfType(GeminiConnectionException.class)
				.isThrownBy(() -> this.delivery.content(ask(model)))
				.withMessage("The access token for Vertex AI could not be fetched within 200 ms.");
		}
		finally {
			over.countDown();
		}
	}

	@Test
	void anyThrowableEndsTheRequest() {
		for (Throwable failure : Faults.ofEachKind()) {
			GeminiChatModelBuilder model = refreshing(() -> Faults.<RuntimeException>sneak(failure));
			assertThatExceptionOfType(RuntimeException.class).isThrownBy(() -> this.delivery.content(ask(model)))
				.isInstanceOfAny(GeminiRequestException.class, GeminiConnectionException.class)
				.withStackTraceContaining(failure.toString());
		}
	}

	private GeminiChatModelBuilder refreshing(Runnable refresh) {
		GoogleCredentials credentials = new GoogleCredentials() {

			@Override
			public AccessToken refreshAccessToken() {
				CredentialsTests.this.refreshes.incrementAndGet();
				refresh.run();
				return new AccessToken(VERTEX_TOKEN, null);
			}

		};
		return model(GeminiClients.build(vertexAi(this.gemini).credentials(credentials)), GEMINI_3);
	}

}
