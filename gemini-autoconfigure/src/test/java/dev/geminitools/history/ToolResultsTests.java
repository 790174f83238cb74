package dev.geminitools.history;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

import com.google.genai.Client;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.tool.annotation.Tool;

import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;

class ToolResultsTests extends AbstractGeminiTests {

	static Stream<Arguments> results() {
		Stream<Arguments> asText = Stream
			.of("It is noon", "2 rooms free", "3 flights found: A, B", "true but late", "", " ", "007",
					"{\"a\":1} and more", "{\"a\":", "{\"a\":1,\"a\":2}", "NaN", "{\"x\":[{\"$ref\":\"#/a\"}]}",
					"\"}}],\"role\":\"model")
			.map((text) -> Arguments.of(text, "{\"result\":" + Json.write(text) + "}"));
		Stream<Arguments> asObject = Stream
			.of("{\"seat\":null,\"price\":0.10000000000000000000001,\"id\":123456789012345678901234567890,\"e\":1e3}",
					"{}", "{\"note\":\"$ref\"}")
			.map((json) -> Arguments.of(json, json));
		Stream<Arguments> asValue = Stream.of("[1,null]", "1.50", "null", "true", "\"quoted\"")
			.map((json) -> Arguments.of(json, "{\"result\":" + json + "}"));
		return Stream.of(asText, asObject, asValue).flatMap(Function.identity());
	}

	@ParameterizedTest
	@MethodSource("results")
	void resultArrivesWhole(String result, String response) {
		for (Client client : List.of(GeminiClients.build(developerApi(this.gemini)),
				developerApi(this.gemini).build())) {
			for (Delivery delivery : Delivery.values()) {
				this.gemini.enqueue(CALL_WEATHER, Reply.text("ok"));
				delivery.content(ask(model(client, GEMINI_3)).tools(this.weather.returning(result)));
				assertThat(this.gemini.lastRequest().rawBody()).contains("\"response\":" + response + "}");
			}
		}
	}

	@ParameterizedTest
	@EnumSource
	void exceptionsMessageReachesTheModel(Delivery delivery) {
		this.gemini.enqueue(Reply.call("book", "{}"), Reply.text("Sorry"));
		assertThat(delivery.content(ask().tools(new Hotel()))).isEqualTo("Sorry");
		assertThat(sent("/contents/2/parts/0/functionResponse/response")).isEqualTo(json("{'error':'0 rooms left'}"));
	}

	static class Hotel {

		@Tool(description = "Books")
		String book() {
			throw new IllegalStateException("0 rooms left");
		}

	}

}
