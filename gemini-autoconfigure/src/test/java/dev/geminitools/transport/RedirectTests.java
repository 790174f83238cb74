package dev.geminitools.transport;

import java.util.List;
import java.util.stream.IntStream;

import com.google.genai.Client;
import com.google.genai.errors.ApiException;
import okhttp3.mockwebserver.MockWebServer;
import okhttp3.mockwebserver.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class RedirectTests extends AbstractWireTests {

	@ParameterizedTest
	@EnumSource
	void redirectToAnotherServerIsNeverFollowedAndIsNamed(Delivery delivery) throws Exception {
		try (MockWebServer other = this.wire.start()) {
			String address = this.wire.address(other.getPort()) + "/login";
			GeminiChatModelBuilder model = model();
			for (int status : List.of(301, 302, 303, 307, 308)) {
				this.server.enqueue(status(status).setHeader("Location", address + "?session=private"));
				assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> ask(delivery, model))
					.withMessageContainingAll("HTTP " + status, address)
					.withMessageNotContaining("private");
			}
			assertThat(other.getRequestCount()).isZero();
			assertThat(this.server.getRequestCount()).isEqualTo(5);
		}
	}

	@ParameterizedTest
	@EnumSource
	void redirectThatKeepsThePostIsFollowedOnTheSameServer(Delivery delivery) throws Exception {
		this.server.enqueue(status(307).setHeader("Location", "/second"));
		this.server.enqueue(status(308).setHeader("Location", this.wire.address(this.server.getPort()) + "/third"));
		this.server.enqueue(answer(delivery, "ok"));
		assertThat(ask(delivery, model().retryPolicy(NO_RETRIES))).isEqualTo("ok");
		String body = received().getBody().readUtf8();
		for (String path : List.of("/second", "/third")) {
			RecordedRequest request = received();
			assertThat(request.getPath()).isEqualTo(path);
			assertThat(request.getHeader("x-goog-api-key")).isEqualTo(Applications.API_KEY);
			assertThat(request.getBody().readUtf8()).contains("\"Go\"").isEqualTo(body);
		}
	}

	@Test
	void redirectThatWouldDropTheBodyOrChangeTheSchemeIsNotFollowed() {
		Wire otherScheme = (this.wire != Wire.PLAIN) ? Wire.PLAIN : Wire.TLS;
		this.server.enqueue(status(302).setHeader("Location", "/moved"));
		this.server.enqueue(status(307).setHeader("Location", otherScheme.address(this.server.getPort()) + "/moved"));
		for (int sent = 1; sent <= 2; sent++) {
			assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> ask(Delivery.CALL, model()))
				.withMessageContaining("/moved was not followed");
			assertThat(this.server.getRequestCount()).isEqualTo(sent);
		}
	}

	@Test
	void loopEnds() {
		IntStream.range(0, 10).forEach((hop) -> this.server.enqueue(status(307).setHeader("Location", "/again")));
		assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> ask(Delivery.CALL, model()))
			.withMessageContaining("5 times at most");
		assertThat(this.server.getRequestCount()).isEqualTo(6);
	}

	@Test
	void sdksOtherRequestsKeepTheKeyOnTheServerToo() throws Exception {
		try (MockWebServer other = this.wire.start()) {
			Client client = GeminiClients.build(sdk(this.server.getPort()), this.http);
			this.server.enqueue(status(302).setHeader("Location", "/moved"));
			this.server.enqueue(body("{\"name\":\"cachedContents/a\"}"));
			this.server.enqueue(status(302).setHeader("Location", this.wire.address(other.getPort())));
			assertThat(client.caches.get("a", null).name()).contains("cachedContents/a");
			assertThatExceptionOfType(ApiException.class).isThrownBy(() -> client.caches.get("a", null));
			assertThat(other.getRequestCount()).isZero();
		}
	}

}
