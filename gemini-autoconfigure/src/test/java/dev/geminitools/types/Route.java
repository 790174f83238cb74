package dev.geminitools.types;

import java.util.List;
import java.util.stream.Stream;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.context.ApplicationContext;
import tools.jackson.databind.JsonNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.GeminiToolCallbackResolver;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The ways in which JSON becomes a value of a Java type.
 */
enum Route {

	BEAN, OBJECT, DEFAULT_OBJECT, STREAMED_OBJECT, NATIVE_ANSWER, TOOL_ANSWER, STREAMED_ANSWER;

	boolean isAnswer() {
		return name().endsWith("ANSWER");
	}

	// The model gives each of the values in turn, for the tool's type or to the tool.
	Object run(ApplicationContext context, MockGeminiServer gemini, String tool, String... values) {
		gemini.reset();
		Stream.of(values).forEach((value) -> gemini.enqueue(reply(tool, value)));
		ChatClient.Builder builder = context.getBean(ChatClient.Builder.class);
		Class<?> type = context.getBean(Takers.class).typeOf(tool);
		if (isAnswer()) {
			ChatClient.ChatClientRequestSpec request = builder.build()
				.prompt("Go")
				.advisors(GeminiAdvisorParams.outputMode((this != NATIVE_ANSWER) ? OutputMode.TOOL : OutputMode.AUTO));
			if (this != STREAMED_ANSWER) {
				return (this != TOOL_ANSWER) ? request.call().entity(type)
						: request.call().responseEntity(type).entity();
			}
			StructuredOutputConverter<?> converter = GeminiOutputConverters.of(type);
			return converter
				.convert(Delivery.STREAM.content(request.advisors(GeminiAdvisorParams.outputFormat(converter))));
		}
		gemini.enqueue(Reply.text("Done"));
		Takers takers = context.getBean(Takers.class);
		takers.taken.clear();
		ChatClient.ChatClientRequestSpec request = switch (this) {
			case BEAN -> builder.build()
				.prompt("Go")
				.tools(List.of(context.getBean(GeminiToolCallbackResolver.class).select(tool)));
			case DEFAULT_OBJECT -> builder.defaultTools(takers).build().prompt("Go");
			default -> builder.build().prompt("Go").tools(takers);
		};
		((this != STREAMED_OBJECT) ? Delivery.CALL : Delivery.STREAM).content(request);
		assertThat(takers.taken).hasSize(1);
		return takers.taken.get(0);
	}

	// A row has a tool, a bad value, what the model is told of it, a good value, and that
	// in Java.
	void assertCorrected(ApplicationContext context, MockGeminiServer gemini, String table) {
		table.lines().map((line) -> line.split("\\s*\\|\\s*")).forEach((row) -> {
			assertThat(run(context, gemini, row[0], row[1], row[3])).hasToString(row[4]);
			assertThat(gemini.requests().get(1).body().at("/contents/2").toString()).as(row[1]).contains(row[2]);
			gemini.verify();
		});
	}

	private Reply reply(String tool, String value) {
		String json = AbstractGeminiTests.text(value);
		if (this == NATIVE_ANSWER) {
			return Reply.text(json);
		}
		return isAnswer() ? Reply.call("final_answer", json) : Reply.call(tool, "{\"value\":" + json + "}");
	}

	// The type's schema as Gemini got it.
	JsonNode shown(MockGeminiServer gemini, String tool) {
		JsonNode request = gemini.requests().get(0).body();
		if (this == NATIVE_ANSWER) {
			return request.at("/generationConfig/responseJsonSchema");
		}
		JsonNode schema = request.at("/tools/0/functionDeclarations")
			.valueStream()
			.filter((function) -> isAnswer() || tool.equals(function.get("name").asString()))
			.findFirst()
			.orElseThrow()
			.get("parametersJsonSchema");
		return isAnswer() ? schema : schema.at("/properties/value");
	}

}
