package dev.geminitools.samples.smoke;

import java.time.Duration;
import java.util.List;
import java.util.Map;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Import;
import org.springframework.http.MediaType;
import org.springframework.test.web.reactive.server.WebTestClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;

import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT, properties = "gemini-tools.output.mode=prompted")
@AutoConfigureMockGemini
@Import(ServerSentEventTests.AdviceController.class)
class ServerSentEventTests {

	@LocalServerPort
	private int port;

	@Autowired
	private MockGeminiServer gemini;

	private WebTestClient client() {
		return WebTestClient.bindToServer()
			.baseUrl("http://127.0.0.1:" + this.port)
			.responseTimeout(Duration.ofSeconds(60))
			.build();
	}

	private Flux<JsonNode> events() {
		return client().post()
			.uri("/advice")
			.bodyValue(Map.of("text", "Oslo"))
			.exchange()
			.expectHeader()
			.contentTypeCompatibleWith(MediaType.TEXT_EVENT_STREAM)
			.returnResult(JsonNode.class)
			.getResponseBody();
	}

	@Test
	void controllerReturnsTheEventsAsTheyAre() {
		this.gemini.enqueue(Reply.call("weather", "{\"city\":\"Oslo\"}"), Reply.stream("{\"wear\": \"A co", "at\"}"));
		List<JsonNode> events = events().collectList().block();
		assertThat(events).map((event) -> event.get("kind").asString())
			.containsExactly("ToolStarted", "ToolFinished", "PartialAnswer", "PartialAnswer", "Answer", "Finished");
		assertThat(events.get(2)).hasToString("{\"kind\":\"PartialAnswer\",\"value\":{\"wear\":\"A co\"}}");
		assertThat(events.get(4).at("/value/wear").asString()).isEqualTo("A coat");
		assertThat(events.get(5).propertyNames()).containsExactlyInAnyOrder("kind", "finishReason", "model", "usage");
	}

	@Test
	void eventArrivesBeforeTheReplyEndsAndLeavingClosesTheConnectionToGemini() {
		this.gemini.enqueue(Reply.text("{\"wear\": \"A co").thenSilence());
		assertThat(events().blockFirst().at("/value/wear").asString()).isEqualTo("A co");
		await().atMost(Duration.ofSeconds(60)).until(() -> this.gemini.activeExchanges() == 0);
	}

	@Test
	void failureAfterAToolIsTheLastEvent() {
		this.gemini.enqueue(Reply.call("weather", "{\"city\":\"Oslo\"}"), Reply.blockedPrompt("SAFETY"));
		List<JsonNode> events = events().collectList().block();
		assertThat(events).map((event) -> event.get("kind").asString())
			.containsExactly("ToolStarted", "ToolFinished", "Failed");
		assertThat(events.get(2)).hasToString("{\"kind\":\"Failed\",\"id\":%s,\"reason\":\"BLOCKED\",\"toolsRan\":true}"
			.formatted(events.get(2).get("id")));
		this.gemini.verify();
	}

	@Test
	void getOfAnEventSourceSendsNothing() {
		client().get().uri("/advice").accept(MediaType.TEXT_EVENT_STREAM).exchange().expectStatus().isEqualTo(405);
		assertThat(this.gemini.requests()).isEmpty();
	}

	@RestController
	static class AdviceController {

		private final ChatClient chat;

		AdviceController(ChatClient.Builder builder) {
			this.chat = builder.build();
		}

		@PostMapping(path = "/advice", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
		Flux<GeminiEvent> advise(@RequestBody Question question) {
			return GeminiEvents.forPage(this.chat.prompt(question.text()), Advice.class);
		}

		record Question(String text) {
		}

		record Advice(String wear) {
		}

	}

}
