package dev.geminitools.samples.smoke;

import java.time.Duration;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.http.MediaType;
import org.springframework.test.web.reactive.server.WebTestClient;
import reactor.core.publisher.Flux;

import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT)
@AutoConfigureMockGemini
class WebFluxTests {

	private final WebTestClient web;

	private final MockGeminiServer gemini;

	WebFluxTests(@LocalServerPort int port, @Autowired MockGeminiServer gemini) {
		this.web = WebTestClient.bindToServer()
			.baseUrl("http://127.0.0.1:" + port)
			.responseTimeout(Duration.ofSeconds(30))
			.build();
		this.gemini = gemini;
	}

	private Flux<String> ask() {
		return this.web.get()
			.uri("/ask?question=Oslo")
			.accept(MediaType.TEXT_EVENT_STREAM)
			.exchange()
			.returnResult(String.class)
			.getResponseBody();
	}

	@Test
	void controllerStreamsAnAnswerThatNeededATool() {
		this.gemini.enqueue(Reply.call("weather", "{\"city\":\"Oslo\"}"), Reply.stream("Take", "a", "coat"));
		assertThat(ask().toIterable()).containsExactly("Take", "a", "coat");
		assertThat(this.gemini.lastRequest()).toolsThatRan().containsExactly("weather");
	}

	@Test
	void browserThatLeavesClosesTheConnectionToGemini() {
		this.gemini.enqueue(Reply.text("Take").thenSilence());
		assertThat(ask().blockFirst()).isEqualTo("Take");
		await().until(() -> this.gemini.activeExchanges() == 0);
	}

	@Test
	void endpointIsServedAndReadOnly() {
		this.web.get()
			.uri("/actuator/gemini")
			.exchange()
			.expectBody()
			.jsonPath("$.model")
			.isEqualTo("gemini-3.8-flash")
			.jsonPath("$.tools[0].schema.properties.city.type")
			.isEqualTo("string");
		this.web.post().uri("/actuator/gemini").exchange().expectStatus().is4xxClientError();
	}

}
