package dev.geminitools.samples.smoke;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import dev.geminitools.event.GeminiEvents;
import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The manual's snippets on results, and on their details in events.
 */
@SpringBootTest
@AutoConfigureMockGemini
class ResultSnippetTests {

	@Test
	void refusalReachesTheModelAndTheChosenToolsEvent(@Autowired MockGeminiServer gemini,
			@Autowired ChatClient.Builder chat) {
		gemini.enqueue(Reply.call("room", "{\"number\": 41}"), Reply.text("There is none."));
		ChatClient.ChatClientRequestSpec request = chat.build().prompt("Show room 41").tools(new Hotel());

		Flux<Object> events = GeminiEvents.stream(request).map((event) -> event.withDetails("room", "weather"));

		assertThat(events.collectList().block().get(1)).extracting("error").isEqualTo("No such room");
		assertThat(gemini.lastRequest().rawBody()).contains("{\"error\":\"No such room\"}");
		gemini.verify();
	}

	static class Hotel {

		@Tool(description = "Shows a room with its floor plan")
		Room room(int number) {
			if (number > 40) {
				throw new IllegalArgumentException("No such room");
			}
			return new Room(number, Mono.just(120), new ClassPathResource("plans/" + number + ".png"));
		}

		record Room(int number, Mono<Integer> price, Resource plan) {

		}

	}

}
