package dev.geminitools.history;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.StructuredOutputValidationAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.model.MessageAggregator;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.util.StringUtils;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A response covers every round of its loop, and its messages hold each thought a fixed
 * number of times.
 */
class LoopFindingsTests extends AbstractGeminiTests {

	private static final String OSLO = "{\"city\":\"Oslo\"}";

	@ParameterizedTest
	@EnumSource
	void longLoopStoresEachThoughtTwiceInItsMetadata(Delivery delivery) {
		List<String> thoughts = IntStream.range(0, 35).mapToObj((round) -> "<" + round + ">").toList();
		thoughts
			.forEach((thought) -> this.gemini.enqueue(Reply.thought(thought).andCall("weather", OSLO).withSearch("q")));
		this.gemini.enqueue(Reply.text("Cold."));
		JsonMemory memory = new JsonMemory();
		ChatResponse last = delivery.lastResponse(ask().tools(this.weather)
			.advisors(MessageChatMemoryAdvisor.builder(memory).order(0).build())
			.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1")));
		assertThat(GeminiResponse.from(last).thoughts()).isEqualTo(String.join("", thoughts));
		List<Message> kept = memory.get("1");
		String stored = kept.stream().map(JsonMemory::write).collect(Collectors.joining());
		assertThat(thoughts).map((thought) -> StringUtils.countOccurrencesOf(stored, thought)).containsOnly(2);
		assertThat(findingsOf(kept.get(kept.size() - 1)).thoughts()).isEqualTo(String.join("", thoughts));
		assertThat(findingsOf(kept.get(3)).thoughts()).isEqualTo("<1>");
	}

	@ParameterizedTest
	@EnumSource
	void loopThatOutgrowsItsMemorysWindowIsStillCovered(Delivery delivery) {
		IntStream.range(0, 6)
			.forEach((round) -> this.gemini
				.enqueue(Reply.thought("<" + round + ">").andCall("weather", OSLO).withSearch("q" + round)));
		this.gemini.enqueue(Reply.text("Cold."));
		ChatMemory memory = MessageWindowChatMemory.builder().maxMessages(4).build();
		Applications.against(this.gemini).run((context) -> {
			GeminiResponse response = GeminiResponse
				.from(delivery.lastResponse(context.getBean(ChatClient.Builder.class)
					.build()
					.prompt("Go")
					.tools(this.weather)
					.advisors(MessageChatMemoryAdvisor.builder(memory).order(0).build())
					.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))));
			assertThat(sent("/contents").toString()).doesNotContain("<0>");
			assertThat(response.thoughts()).isEqualTo("<0><1><2><3><4><5>");
			assertThat(response.queries()).hasSize(6);
		});
	}

	@Test
	void loopThatAnAdvisorStartsAgainCoversOnlyItsOwnRounds() {
		this.gemini.enqueue(Reply.thought("a").andCall("weather", OSLO), Reply.text("Not JSON."),
				Reply.thought("b").andCall("weather", OSLO), Reply.text("{}"));
		ChatResponse response = ask().tools(this.weather)
			.advisors(GeminiAdvisorParams.toolExecution())
			.advisors(StructuredOutputValidationAdvisor.builder()
				.outputJsonSchema("{\"type\":\"object\"}")
				.advisorOrder(ToolCallingAdvisor.DEFAULT_ORDER - 1)
				.build())
			.call()
			.chatResponse();
		assertThat(GeminiResponse.from(response).thoughts()).isEqualTo("b");
	}

	static GeminiResponse findingsOf(Message stored) {
		return GeminiResponse.from(new ChatResponse(List.of(new Generation((AssistantMessage) stored))));
	}

	@ParameterizedTest
	@EnumSource
	void roundWithCallsCoversTheRoundsAndAttemptsBeforeIt(Delivery delivery) {
		this.gemini.enqueue(Reply.thought("a").andCall("weather", "{}"),
				Reply.thought("b").andCall("weather", OSLO).withSearch("oslo"),
				Reply.thought("c").andCall("weather", OSLO));
		GeminiChatModel model = model().build();
		GoogleGenAiChatOptions options = GoogleGenAiChatOptions.builder()
			.model(GEMINI_3)
			.toolCallbacks(this.weather)
			.build();
		Prompt first = new Prompt("Go", options);
		Prompt second = new Prompt(ToolCallingManager.builder()
			.build()
			.executeToolCalls(first, whole(model, first, delivery))
			.conversationHistory(), options);
		GeminiResponse response = GeminiResponse.from(whole(model, second, delivery));
		assertThat(response.thoughts()).isEqualTo("abc");
		assertThat(response.queries()).containsExactly("oslo");
	}

	private static ChatResponse whole(ChatModel model, Prompt prompt, Delivery delivery) {
		if (delivery == Delivery.CALL) {
			return model.call(prompt);
		}
		AtomicReference<ChatResponse> whole = new AtomicReference<>();
		new MessageAggregator().aggregate(model.stream(prompt), whole::set).blockLast(Delivery.PATIENCE);
		return whole.get();
	}

	@Test
	void toolThatReturnsDirectlyKeepsAllRounds() {
		this.gemini.enqueue(Reply.thought("a").andCall("weather", OSLO), Reply.thought("b").andCall("ticket", "{}"));
		ChatResponse response = ask().tools(this.weather, new Desk()).call().chatResponse();
		assertThat(response.getResult().getOutput().getText()).contains("T-1");
		assertThat(GeminiResponse.from(response).thoughts()).isEqualTo("ab");
		assertThat(Json.write(response.getMetadata().get("geminiFindings"))).contains("\\\"thoughts\\\":\\\"ab\\\"");
	}

	@Test
	void streamThatEndsInADirectResultKeepsAllRounds() {
		Applications.against(this.gemini).run((context) -> {
			for (ChatClient chat : List.of(context.getBean(ChatClient.Builder.class).build(), chat(model()))) {
				this.gemini.enqueue(Reply.thought("a").andCall("weather", OSLO),
						Reply.thought("b").andCall("ticket", "{}"));
				ChatResponse last = Delivery.STREAM.lastResponse(chat.prompt("Go").tools(this.weather, new Desk()));
				assertThat(last.getResult().getOutput().getText()).contains("T-1");
				assertThat(GeminiResponse.from(last).thoughts()).isEqualTo("ab");
				assertThat(Json.write(last.getMetadata())).contains("thoughts");
			}
		});
	}

	@ParameterizedTest
	@CsvSource({ "CALL,false", "CALL,true", "STREAM,false", "STREAM,true" })
	void citationsAndRatingsAreGiven(Delivery delivery, boolean vertex) {
		this.gemini.enqueue(CALL_WEATHER.withSafetyRating("HARM_CATEGORY_HATE_SPEECH", "LOW"),
				Reply.stream("東京 🌧 ", "is wet.")
					.withCitation("https://a.example", 12, 19)
					.withSafetyRating("HARM_CATEGORY_HARASSMENT", "NEGLIGIBLE"));
		GeminiResponse response = GeminiResponse.from(delivery.lastResponse(
				ask(model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)), GEMINI_3))
					.tools(this.weather)));
		assertThat(response.citations())
			.containsExactly(new GeminiResponse.Citation(6, 13, "is wet.", "https://a.example", "", ""));
		assertThat(response.safetyRatings())
			.containsExactly(new GeminiResponse.SafetyRating("HARM_CATEGORY_HARASSMENT", "NEGLIGIBLE", "", false));
	}

	static class Desk {

		@Tool(description = "Opens a ticket", returnDirect = true)
		String ticket() {
			return "T-1";
		}

	}

}
