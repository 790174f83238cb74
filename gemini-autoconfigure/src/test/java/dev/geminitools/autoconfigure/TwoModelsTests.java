package dev.geminitools.autoconfigure;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.chat.client.autoconfigure.ChatClientBuilderConfigurer;
import org.springframework.ai.tool.ToolCallback;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

/**
 * The manual's two ways to have two Gemini models in one application.
 */
class TwoModelsTests extends AbstractGeminiTests {

	@Test
	void oneBeanServesTwoModelsWithTheirOwnFlags() {
		this.gemini.enqueue(Reply.text("a"), Reply.text("b"));
		Applications.against(this.gemini).run((context) -> {
			ChatClient.Builder builder = context.getBean(ChatClient.Builder.class);
			ChatClient cheap = builder.clone()
				.defaultOptions(ChatOptions.builder().model("gemini-3.5-flash-lite"))
				.build();
			cheap.prompt("Go").call().content();
			builder.build().prompt("Go").call().content();
		});
		assertThat(this.gemini.requests())
			.extracting(RecordedRequest::model, (request) -> request.body().path("generationConfig").has("topP"))
			.containsExactly(tuple("gemini-3.5-flash-lite", false), tuple(GEMINI_3, true));
	}

	@Test
	void twoBeansOnTwoBackendsBothGetTheSettingsOfTheClient() {
		this.gemini.respondWith((request) -> Reply.call("final_answer", "{\"name\":\"Oslo\"}"));
		Applications.against(this.gemini)
			.withBean("developer", GeminiChatModel.class, () -> model().build())
			.withBean("vertex", GeminiChatModel.class,
					() -> model(GeminiClients.build(vertexAi(this.gemini)), GEMINI_3).build())
			.withBean(ToolCallback.class, () -> this.weather)
			.withPropertyValues("gemini-tools.include=weather", "gemini-tools.output.mode=auto")
			.run((context) -> context.getBeansOfType(GeminiChatModel.class)
				.forEach((name,
						model) -> assertThat(context.getBean(ChatClientBuilderConfigurer.class)
							.configure(ChatClient.builder(model))
							.build()
							.prompt("Go")
							.call()
							.entity(City.class)).isEqualTo(new City("Oslo"))));
		assertThat(this.gemini.requests()).extracting(RecordedRequest::isVertexAi).containsExactly(false, true);
		assertThat(this.gemini.lastRequest()).offeredTools().contains("weather");
	}

	record City(String name) {
	}

}
