package dev.geminitools.result;

import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import tools.jackson.databind.JsonNode;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Calls tools in an application with Boot's mapper, and reads what Gemini is sent.
 */
abstract class AbstractResultTests extends AbstractGeminiTests {

	static final String INTERNAL_ERROR = "The tool failed with an internal error \\(id [0-9a-f]{8}\\)\\. "
			+ "It may or may not have taken effect\\.";

	static final String UNWRITTEN = "The tool ran, but its result could not be written";

	ApplicationContextRunner application(String... properties) {
		return Applications.against(this.gemini)
			.withConfiguration(AutoConfigurations.of(JacksonAutoConfiguration.class))
			.withPropertyValues(properties);
	}

	static ToolCallback tool(Supplier<Object> work) {
		return FunctionToolCallback.builder("work", work).description("Works").build();
	}

	JsonNode resultOf(Route route, ApplicationContext context, Supplier<Object> work) {
		return resultOf(route, context, "work", tool(work));
	}

	JsonNode resultOf(Route route, ApplicationContext context, String name, Object tools) {
		this.gemini.enqueue(Reply.call(name, "{}"), Reply.text("Done."));
		assertThat(route.ask(context, tools)).isEqualTo("Done.");
		return sent("/contents/2/parts/0/functionResponse/response");
	}

	List<JsonNode> inlineData() {
		return sent("/contents").findValues("inlineData");
	}

	static String errorOf(JsonNode result) {
		assertThat(result.propertyNames()).as("members of %s", result).containsExactly("error");
		return result.get("error").asString();
	}

	static String idIn(String error) {
		return Pattern.compile("id ([0-9a-f]{8})").matcher(error).results().findFirst().orElseThrow().group(1);
	}

}
