package dev.geminitools.autoconfigure;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.boot.test.context.FilteredClassLoader;
import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class GeminiEndpointTests extends AbstractGeminiTests {

	@Test
	void isAbsentUnlessExposed() {
		Applications.against(this.gemini).run((context) -> assertThat(context).doesNotHaveBean(GeminiEndpoint.class));
	}

	@Test
	void isAbsentWithoutActuator() {
		Applications.against(this.gemini)
			.withPropertyValues("management.endpoints.web.exposure.include=gemini")
			.withClassLoader(new FilteredClassLoader("org.springframework.boot.actuate"))
			.run((context) -> assertThat(context).hasSingleBean(GeminiChatModel.class)
				.doesNotHaveBean("geminiEndpoint"));
	}

	@Test
	void showsFlagsWithTheirSourcesAndToolsAsSent() {
		this.gemini.enqueue(Reply.text("ok"));
		Applications.against(this.gemini)
			.withBean("sloppy", ToolCallback.class,
					() -> RecordingTool.of("3d", text("{'type':'object','properties':{},'required':['ghost']}")))
			.withBean("broken", ToolCallback.class, () -> RecordingTool.of("broken", "{"))
			.withPropertyValues("management.endpoints.web.exposure.include=gemini", "gemini-tools.include=3d",
					"gemini-tools.models[0].match=*", "gemini-tools.models[0].native-output=false")
			.run((context) -> {
				JsonNode shown = Json.MAPPER.readTree(Json.write(context.getBean(GeminiEndpoint.class).gemini()));
				context.getBean(ChatClient.Builder.class).build().prompt("Go").call().content();
				assertThat(shown.at("/flags/native-output"))
					.isEqualTo(json("{'value':false,'source':'gemini-tools.models[0] (*)'}"));
				assertThat(shown.at("/flags/function-tools")).isEqualTo(json("{'value':true,'source':'default'}"));
				assertThat(shown.at("/tools/0/wireName")).isEqualTo(sent("/tools/0/functionDeclarations/0/name"));
				assertThat(shown.at("/tools/0/schema"))
					.isEqualTo(sent("/tools/0/functionDeclarations/0/parametersJsonSchema"));
				assertThat(shown.at("/tools/0/repairs/0/rule").asString()).isEqualTo("undeclared-required");
				assertThat(shown.at("/tools/1/error").asString()).contains("not valid JSON");
				assertThat(shown.toString()).doesNotContain(Applications.API_KEY);
			});
	}

}
