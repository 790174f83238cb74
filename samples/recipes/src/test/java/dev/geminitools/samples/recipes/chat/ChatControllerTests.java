package dev.geminitools.samples.recipes.chat;

import java.util.List;
import java.util.Map;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

import dev.geminitools.samples.recipes.AbstractRecipeTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

@SuppressWarnings("removal")
class ChatControllerTests extends AbstractRecipeTests {

	@Autowired
	private ChatMemory memory;

	@BeforeEach
	void forget() {
		List.of("ada", "bob").forEach(this.memory::clear);
	}

	@Test
	void answerArrivesInPiecesAndEachUserHasTheirOwnMemory() {
		this.gemini.enqueue(Reply.stream("Hel", "lo"), Reply.text("Hi"), Reply.text("Ada"));
		assertThat(send("ada", "I am {Ada}")).map((event) -> event.path("text").asString(""))
			.containsExactly("Hel", "lo", "");
		send("bob", "I am Bob");
		send("ada", "Who am I?");
		assertThat(this.gemini.lastRequest().body().findValuesAsString("text")).filteredOn((text) -> !text.isEmpty())
			.containsExactly("I am {Ada}", "Hello", "Who am I?");
	}

	@Test
	void failureAfterSomeTextIsTheLastEvent() {
		this.gemini.enqueue(Reply.text("Hel").thenError(500, "Secret"));
		List<JsonNode> events = send("ada", "Hello");
		assertThat(kinds(events)).containsExactly("Text", "Failed");
		assertThat(events.get(1).toString()).contains("\"reason\":\"UNAVAILABLE\"", "\"toolsRan\":false")
			.doesNotContain("Secret");
	}

	@Test
	void neitherAGetNorAnEmptyQuestionSendsAnything() {
		assertThat(as("ada").get().uri("/chat?text=Hello").retrieve().toBodilessEntity().getStatusCode())
			.isEqualTo(HttpStatus.METHOD_NOT_ALLOWED);
		assertThat(post("ada", "/chat", Map.of("text", " ")).getStatusCode()).isEqualTo(HttpStatus.BAD_REQUEST);
		assertThat(this.gemini.requests()).isEmpty();
	}

	@Test
	void blockedQuestionDoesNotBlockTheNext() {
		this.gemini.respondWith(ForgetBlockedQuestionTests::blockingPoison);
		assertThat(send("ada", "Poison").get(0).get("reason").asString()).isEqualTo("BLOCKED");
		assertThat(kinds(send("ada", "Hello"))).containsExactly("Text", "Finished");
	}

	private List<JsonNode> send(String user, String text) {
		return events(user, "/chat", Map.of("text", text));
	}

}
