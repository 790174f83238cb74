package dev.geminitools.autoconfigure;

import java.util.List;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.common.GoogleGenAiSafetySetting;
import org.springframework.ai.google.genai.common.GoogleGenAiSafetySetting.HarmBlockThreshold;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A request's built Gemini options are laid over the configured ones.
 */
class BuiltOptionsTests extends AbstractGeminiTests {

	private static final String CHAT = "spring.ai.google.genai.chat.";

	private static final GoogleGenAiChatOptions SHORT = GoogleGenAiChatOptions.builder().maxOutputTokens(50).build();

	@BeforeEach
	void answer() {
		this.gemini.respondWith((request) -> Reply.text("ok"));
	}

	private ApplicationContextRunner application() {
		return Applications.against(this.gemini)
			.withPropertyValues(CHAT + "model=gemini-3.8-flash", CHAT + "temperature=0.2", CHAT + "stop-sequences=END");
	}

	@Test
	void builtOptionsInAPromptKeepTheClientsDefaults() {
		Applications.against(this.gemini)
			.run((context) -> context.getBean(ChatClient.Builder.class)
				.defaultOptions(GoogleGenAiChatOptions.builder().model("gemini-3.8-flash").temperature(0.2))
				.build()
				.prompt(new Prompt("Go", GoogleGenAiChatOptions.builder().maxOutputTokens(99).build()))
				.call()
				.content());
		assertThat(this.gemini.lastRequest().model()).isEqualTo("gemini-3.8-flash");
		assertThat(sent("/generationConfig")).isEqualTo(json("{'temperature':0.2,'maxOutputTokens':99}"));
	}

	@Test
	void builtOptionsChangeOnlyWhatTheySet() {
		application().run((context) -> {
			ChatModel model = context.getBean(ChatModel.class);
			model.call(new Prompt("Go", SHORT));
			model.stream(new Prompt("Go", SHORT)).blockLast(Delivery.PATIENCE);
			for (ChatClient chat : List.of(context.getBean(ChatClient.Builder.class).build(),
					ChatClient.create(model))) {
				for (Delivery delivery : Delivery.values()) {
					delivery.content(chat.prompt(new Prompt("Go", SHORT)));
					delivery.content(chat.prompt("Go").options(SHORT.mutate()));
					delivery.content(chat.prompt("Go").options(model.getOptions().mutate().maxTokens(50)));
				}
			}
			assertThat(this.gemini.requests()).hasSize(14).allSatisfy((request) -> {
				assertThat(request.model()).isEqualTo("gemini-3.8-flash");
				assertThat(json(request.rawBody()).get("generationConfig"))
					.isEqualTo(json("{'temperature':0.2,'maxOutputTokens':50,'stopSequences':['END']}"));
			});
		});
	}

	@Test
	void valuesThatABuilderSetsAreChosenEvenWhenTheyAreTheDefaults() {
		application().run((context) -> {
			GeminiChatModel model = context.getBean(GeminiChatModel.class);
			ChatClient chat = ChatClient.create(model);
			chat.prompt("Go").options(GoogleGenAiChatOptions.builder().temperature(0.7).topP(1.0)).call().content();
			assertThat(sent("/generationConfig"))
				.isEqualTo(json("{'temperature':0.7,'topP':1.0,'stopSequences':['END']}"));
			chat.prompt("Go")
				.options(GoogleGenAiChatOptions.builder().model(GEMINI_3).temperature(0.7).topP(0.9))
				.call()
				.content();
			assertThat(sent("/generationConfig/temperature").asDouble()).isEqualTo(0.7);
			chat.prompt("Go").options(GoogleGenAiChatOptions.builder().model(GEMINI_2)).call().content();
			assertThat(this.gemini.lastRequest().model()).isEqualTo(GEMINI_2);
			model.call(new Prompt("Go", model.getOptions().mutate().model(GEMINI_2).stopSequences(null).build()));
			assertThat(this.gemini.lastRequest().model()).isEqualTo(GEMINI_2);
			assertThat(sent("/generationConfig").has("stopSequences")).isFalse();
		});
	}

	@Test
	void requestsSafetySettingAndToolReplaceTheConfiguredOnes() {
		GeminiChatModel model = model()
			.options(GoogleGenAiChatOptions.builder()
				.toolCallbacks(this.weather, BuiltinTools.urlContext())
				.safetySettings(List.of(harassment(HarmBlockThreshold.BLOCK_ONLY_HIGH)))
				.build())
			.build();
		GoogleGenAiChatOptions built = GoogleGenAiChatOptions.builder()
			.toolCallbacks(RecordingTool.weather())
			.safetySettings(List.of(harassment(HarmBlockThreshold.OFF)))
			.build();
		model.call(new Prompt("Go", built));
		ChatClient.create(model).prompt(new Prompt("Go", built)).call().content();
		for (int request = 0; request < 2; request++) {
			assertThat(sent(request, "/safetySettings").findValuesAsString("threshold")).containsExactly("OFF");
			assertThat(sent(request, "/tools/0/functionDeclarations")).hasSize(1);
			assertThat(sent(request, "/tools/1").has("urlContext")).isTrue();
		}
		model.call(new Prompt("Go", SHORT));
		assertThat(sent("/tools")).isEqualTo(json("[{'urlContext':{}}]"));
	}

	private static GoogleGenAiSafetySetting harassment(HarmBlockThreshold threshold) {
		return new GoogleGenAiSafetySetting.Builder()
			.withCategory(GoogleGenAiSafetySetting.HarmCategory.HARM_CATEGORY_HARASSMENT)
			.withThreshold(threshold)
			.build();
	}

	@Test
	void withoutAModelRequestsGoToTheOneThatServesSpringAisDefault() {
		Applications.against(this.gemini)
			.withPropertyValues(CHAT + "model=")
			.run((context) -> context.getBean(ChatModel.class).call("Go"));
		GeminiChatModel.builder(vertexAi(this.gemini).build()).build().call("Go");
		GeminiChatModel.builder(developerApi(this.gemini).build()).options(SHORT).build().call("Go");
		assertThat(this.gemini.requests()).extracting(RecordedRequest::model)
			.hasSize(3)
			.containsOnly("gemini-3.5-flash-lite");
		Applications.against(this.gemini)
			.withPropertyValues(CHAT + "model=" + GEMINI_2)
			.run((context) -> context.getBean(ChatModel.class).call("Go"));
		assertThat(this.gemini.lastRequest().model()).isEqualTo(GEMINI_2);
	}

}
