package dev.geminitools.event;

import java.time.Duration;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.event.GeminiEvent.ApprovalNeeded;
import dev.geminitools.event.GeminiEvent.Correction;
import dev.geminitools.event.GeminiEvent.ToolFinished;
import dev.geminitools.event.GeminiEvent.ToolStarted;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class EventDetailsTests extends AbstractGeminiTests {

	private static final List<GeminiEvent> EVENTS = List.of(new ToolStarted("1", "pay", json("{'card':4111}")),
			new ToolFinished("1", "pay", null, "Declined", Duration.ofSeconds(1), List.of()),
			new ToolFinished("2", "find", "Room 7", null, Duration.ofSeconds(2), List.of()),
			new Correction("4111 is no card"));

	private static JsonNode written(Object value) {
		return JsonMapper.shared().readTree(JsonMapper.shared().writeValueAsString(value));
	}

	@Test
	void jsonOfAStreamShowsNeitherArgumentsNorResults() {
		this.gemini.enqueue(Reply.call("weather", "{\"city\":[\"Bergen\"]}"), CALL_WEATHER, Reply.text("Done."));
		Applications.against(this.gemini).run((context) -> {
			List<GeminiEvent> events = GeminiEvents
				.stream(context.getBean(ChatClient.Builder.class)
					.build()
					.prompt("Go")
					.tools(this.weather.returning("Sleet")))
				.collectList()
				.block(Delivery.PATIENCE);
			assertThat(written(events).toString()).contains("Correction", "ToolStarted", "ToolFinished")
				.doesNotContain("city", "Bergen", "Oslo", "Sleet");
			assertThat(written(events.stream().map(GeminiEvent::withDetails).toList()).toString()).contains("/city",
					"Oslo", "Sleet");
		});
	}

	@Test
	void byDefaultAToolHasItsIdNameDurationAndOutcome() {
		assertThat(written(EVENTS)).isEqualTo(json("""
				[{'kind':'ToolStarted','id':'1','name':'pay'},
				{'kind':'ToolFinished','id':'1','name':'pay','duration':'PT1S','failed':true},
				{'kind':'ToolFinished','id':'2','name':'find','duration':'PT2S','failed':false},
				{'kind':'Correction'}]"""));
	}

	@Test
	void detailsAreAddedOnlyForTheNamedTools() {
		JsonNode events = written(EVENTS.stream().map((event) -> event.withDetails("find")).toList());
		assertThat(events.toString()).doesNotContain("4111", "Declined");
		assertThat(events.get(2)).isEqualTo(json("""
				{'kind':'ToolFinished','id':'2','name':'find','duration':'PT2S','failed':false,
				'result':'Room 7','error':null}"""));
	}

	@Test
	void callThatWaitsForApprovalKeepsItsArguments() {
		ApprovalNeeded event = new ApprovalNeeded(List.of(new ApprovalNeeded.Call("1", "pay", json("{'card':4111}"))),
				new Prompt("Go"), new ChatResponse(List.of()));
		assertThat(written(event).at("/calls/0/arguments")).isEqualTo(json("{'card':4111}"));
	}

	@Test
	void storedDetailsAreReadBack() {
		for (GeminiEvent event : EVENTS) {
			assertThat(JsonMapper.shared().treeToValue(written(event.withDetails()), event.getClass()))
				.extracting((read) -> written(read.withDetails()))
				.isEqualTo(written(event.withDetails()));
		}
	}

}
