package dev.geminitools.autoconfigure;

import java.time.Duration;
import java.util.List;

import com.google.genai.Client;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.common.GoogleGenAiServiceTier;
import org.springframework.ai.google.genai.common.GoogleGenAiThinkingLevel;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiChatModelBuilderCustomizer;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.test.Refusal;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Spring AI's options, fitted to today's models.
 */
class ModelOptionsTests extends AbstractGeminiTests {

	private static final String CHAT = "spring.ai.google.genai.chat.";

	private ApplicationContextRunner application(String model, String... properties) {
		this.gemini.respondWith((request) -> Reply.text("ok"));
		return Applications.against(this.gemini)
			.withPropertyValues(CHAT + "model=" + model)
			.withPropertyValues(properties);
	}

	private JsonNode config(ApplicationContext context, GoogleGenAiChatOptions.Builder options) {
		context.getBean(ChatClient.Builder.class).build().prompt("Go").options(options).call().content();
		return sent("/generationConfig");
	}

	@ParameterizedTest
	@CsvSource({ "gemini-2.5-flash,true", "gemini-3.5-flash,true", "gemini-3.1-flash-lite,true", "gemma-3-27b-it,true",
			"tunedModels/mine,true", "gemini-3.5-flash-lite,false", "gemini-3.6-flash,false", "gemini-4-neon,false",
			"gemini-flash-latest,false" })
	void defaultSamplingIsLeftOutWhereItIsIgnored(String model, boolean isSent) {
		this.gemini.enqueue(Reply.text("ok"));
		ask(model(model)).call().content();
		assertThat(sent("/generationConfig").has("temperature")).isEqualTo(isSent);
		assertThat(sent("/generationConfig").has("topP")).isEqualTo(isSent);
	}

	@Test
	void chosenSamplingIsSentEvenWhenItEqualsTheDefault() {
		application("gemini-3.8-flash", CHAT + "temperature=0.7").run((context) -> {
			assertThat(config(context, GoogleGenAiChatOptions.builder())).isEqualTo(json("{'temperature':0.7}"));
			assertThat(config(context, GoogleGenAiChatOptions.builder().temperature(0.2).topP(0.5)))
				.isEqualTo(json("{'temperature':0.2,'topP':0.5}"));
			context.getBean(ChatModel.class).call(new Prompt("Go", ChatOptions.builder().topP(1.0).build()));
			assertThat(sent("/generationConfig").has("topP")).isTrue();
		});
	}

	@Test
	void requestsThinkingOptionWinsOverTheConfiguredOne() {
		application(GEMINI_3, CHAT + "thinking-budget=100").run((context) -> assertThat(
				config(context, GoogleGenAiChatOptions.builder().thinkingLevel(GoogleGenAiThinkingLevel.LOW))
					.get("thinkingConfig"))
			.isEqualTo(json("{'thinkingLevel':'LOW'}")));
		application(GEMINI_3, CHAT + "thinking-level=low").run((context) -> assertThat(
				config(context, GoogleGenAiChatOptions.builder().model(GEMINI_2).thinkingBudget(100))
					.get("thinkingConfig"))
			.isEqualTo(json("{'thinkingBudget':100}")));
	}

	@Test
	void bothThinkingOptionsInOnePlaceAreAnError() {
		application(GEMINI_3, CHAT + "thinking-budget=100", CHAT + "thinking-level=low")
			.run((context) -> assertThat(context).getFailure()
				.hasMessageContaining("only one of thinking-budget and thinking-level under spring.ai"));
		application(GEMINI_3, CHAT + "thinking-budget=100")
			.run((context) -> assertThatExceptionOfType(GeminiCombinationException.class)
				.isThrownBy(() -> config(context,
						GoogleGenAiChatOptions.builder().thinkingBudget(5).thinkingLevel(GoogleGenAiThinkingLevel.LOW)))
				.withMessageContaining("in the request's options"));
		assertThat(this.gemini.requests()).isEmpty();
	}

	@ParameterizedTest
	@CsvSource({ "gemini-3.8-flash,false,,300", "gemini-4-neon,false,,1200", "gemini-3.8-flash,true,,1200",
			"gemini-4-neon,true,5m,300" })
	void slowModelsAndTheFlexTierGetTwentyMinutesUnlessATimeoutIsSet(String model, boolean flex, String timeout,
			int seconds) {
		// The SDK tells the server the timeout.
		application(model, (timeout != null) ? new String[] { "gemini-tools.timeout=" + timeout } : new String[0])
			.withBean(Client.class, () -> developerApi(this.gemini).build())
			.run((context) -> config(context,
					GoogleGenAiChatOptions.builder().serviceTier(flex ? GoogleGenAiServiceTier.FLEX : null)));
		assertThat(this.gemini.lastRequest().header("X-Server-Timeout")).isEqualTo(String.valueOf(seconds));
	}

	@Test
	void flashLiteGetsAClosingUserTurn() {
		this.gemini.enqueue(Reply.text("ok"));
		model("gemini-3.5-flash-lite").build().call(new UserMessage("Go"), new AssistantMessage("Well,"));
		assertThat(sent("/contents/2/role").asString()).isEqualTo("user");
	}

	@ParameterizedTest
	@ValueSource(strings = { "nano-banana-pro-preview", "models/nano-banana-2", "gemini-nano-banana-2.1" })
	void nanoBananaIsAnImageModel(String model) {
		assertThatExceptionOfType(GeminiCombinationException.class)
			.isThrownBy(() -> ask(model(model)).tools(this.weather).call().content())
			.withMessageContaining("function-tools");
	}

	@ParameterizedTest
	@ValueSource(
			strings = { "fallback-models=gemini-3.6-flash, gemini-3.8-flash", "fallback-models[0]=gemini-3.6-flash" })
	void fallbackModelsAreBound(String setting) {
		this.gemini.enqueue(Reply.dailyQuotaExceeded(Duration.ZERO));
		application(GEMINI_3, "gemini-tools." + setting).run((context) -> context.getBean(ChatModel.class).call("Go"));
		assertThat(this.gemini.lastRequest().model()).isEqualTo("gemini-3.6-flash");
	}

	@Test
	void toolsInCacheIsBoundAndLetsIncludedToolsStart() {
		application(GEMINI_3, "gemini-tools.tools-in-cache=true", "gemini-tools.include=weather",
				CHAT + "use-cached-content=true", CHAT + "cached-content-name=cachedContents/a")
			.withBean(ToolCallback.class, () -> this.weather)
			.run((context) -> config(context, GoogleGenAiChatOptions.builder()));
		assertThat(sent("").propertyNames()).contains("cachedContent").doesNotContain("tools");
	}

	@Test
	void customizersRunInOrderAfterTheProperties() {
		application(GEMINI_3, "gemini-tools.builtin.google-search.enabled=true")
			.withUserConfiguration(Customizers.class)
			.run((context) -> context.getBean(ChatModel.class).call("Go"));
		assertThat(sent("/tools")).isEqualTo(json("[{'urlContext':{}}]"));
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void settingsThatAnOwnClientIgnoresGetAWarning(CapturedOutput output) {
		application(GEMINI_3).run((context) -> assertThat(output).doesNotContain("no effect"));
		application(GEMINI_3, "gemini-tools.base-url=", "gemini-tools.headers.X-Team=blue")
			.withBean(Client.class, () -> GeminiClients.build(developerApi(this.gemini)))
			.run((context) -> assertThat(output).containsOnlyOnce("no effect on the application's own Client"));
	}

	@Test
	void endpointShowsWhatWasLearned() {
		this.gemini.enqueue(Reply.refusal(Refusal.ENDS_WITH_MODEL_TURN));
		application(GEMINI_3, "management.endpoints.web.exposure.include=gemini").run((context) -> {
			context.getBean(ChatModel.class).call(new UserMessage("Go"), new AssistantMessage("Well,"));
			JsonNode shown = Json.MAPPER.valueToTree(context.getBean(GeminiEndpoint.class).gemini());
			assertThat(shown.at("/flags/requires-final-user-turn"))
				.isEqualTo(json("{'value':true,'source':'learned from a refusal'}"));
			assertThat(context.getBean(GeminiEndpoint.class).learned("learned").learned().get(0).setting())
				.isEqualTo("{match: \"gemini-3.5-flash\", requires-final-user-turn: true}");
		});
	}

	@Configuration(proxyBeanMethods = false)
	static class Customizers {

		@Bean
		@Order(2)
		GeminiChatModelBuilderCustomizer urlContext() {
			return (builder) -> builder.builtinTools(List.of(BuiltinTools.urlContext()));
		}

		@Bean
		@Order(1)
		GeminiChatModelBuilderCustomizer codeExecution() {
			return (builder) -> builder.builtinTools(List.of(BuiltinTools.codeExecution()));
		}

	}

}
