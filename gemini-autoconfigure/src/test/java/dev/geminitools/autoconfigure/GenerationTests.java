package dev.geminitools.autoconfigure;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

import com.google.genai.Client;
import com.google.genai.types.Content;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.Part;
import com.google.genai.types.ThinkingConfig;
import com.google.genai.types.Tool;
import com.google.genai.types.ToolConfig;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.common.GoogleGenAiThinkingLevel;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.chat.GeminiConfigCustomizer;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Options that Spring AI lacks, on both backends.
 */
@ParameterizedClass
@EnumSource(GeminiBackend.class)
class GenerationTests extends AbstractGeminiTests {

	private static final String CHAT = "spring.ai.google.genai.chat.";

	private static final String GENERATION = "gemini-tools.generation.";

	private static final String TIER = "X-Vertex-AI-LLM-Shared-Request-Type";

	@Parameter
	GeminiBackend backend;

	@BeforeEach
	void answer() {
		this.gemini.respondWith((request) -> Reply.text("ok"));
	}

	private Client.Builder client() {
		return (this.backend == GeminiBackend.VERTEX_AI) ? vertexAi(this.gemini) : developerApi(this.gemini);
	}

	private GeminiChatModelBuilder on(String model) {
		return model(GeminiClients.build(client()), model);
	}

	private ApplicationContextRunner application(String... properties) {
		return Applications.against(this.gemini)
			.withBean(Client.class, () -> GeminiClients.build(client()))
			.withPropertyValues(properties);
	}

	@Test
	void generationSettingsAreSent() {
		application(CHAT + "model=gemini-4-neon", CHAT + "include-thoughts=true", GENERATION + "seed=42",
				GENERATION + "media-resolution=Low", GENERATION + "response-modalities=text, IMAGE,",
				GENERATION + "thinking-level=x-high")
			.run((context) -> {
				ChatClient chat = context.getBean(ChatClient.Builder.class).build();
				for (Delivery delivery : Delivery.values()) {
					delivery.content(chat.prompt("Go"));
					assertThat(sent("/generationConfig")).isEqualTo(json("""
							{'seed':42,'mediaResolution':'MEDIA_RESOLUTION_LOW','responseModalities':['TEXT','IMAGE'],
							'thinkingConfig':{'includeThoughts':true,'thinkingLevel':'XHIGH'}}"""));
				}
				chat.prompt("Go")
					.options(GoogleGenAiChatOptions.builder().thinkingLevel(GoogleGenAiThinkingLevel.LOW))
					.call()
					.content();
				assertThat(sent("/generationConfig/thinkingConfig/thinkingLevel").asString()).isEqualTo("LOW");
			});
	}

	@Test
	void customizerBeansRunInOrderAfterTheSettings() {
		application(GENERATION + "seed=1").withUserConfiguration(Customizers.class)
			.run((context) -> context.getBean(ChatModel.class).call("Go"));
		assertThat(sent("/generationConfig/seed").asInt()).isEqualTo(123);
	}

	@ParameterizedTest
	@EnumSource
	void requestsCustomizersRunLastInEveryRoundOnAnyClient(Delivery delivery) {
		application().withUserConfiguration(Customizers.class).run((context) -> {
			for (ChatClient.Builder builder : List.of(context.getBean(ChatClient.Builder.class),
					ChatClient.builder(context.getBean(ChatModel.class)))) {
				ChatClient chat = builder.defaultAdvisors(GeminiAdvisorParams.config(seedDigit(4))).build();
				int first = this.gemini.requests().size();
				this.gemini.enqueue(CALL_WEATHER);
				delivery
					.content(chat.prompt("Go").tools(this.weather).advisors(GeminiAdvisorParams.config(seedDigit(5))));
				delivery.content(chat.prompt("Go"));
				assertThat(IntStream.range(first, first + 3)
					.map((request) -> sent(request, "/generationConfig/seed").asInt()))
					.containsExactly(2345, 2345, 234);
			}
		});
	}

	private static GeminiConfigCustomizer seedDigit(int digit) {
		return (config) -> config.seed(config.build().seed().orElse(0) * 10 + digit);
	}

	@ParameterizedTest
	@CsvSource({ "gemini-3.8-flash,minimal,thinking-level-minimal",
			"gemini-3.1-pro-preview,minimal,thinking-level-minimal", "gemini-4-neon,minimal,thinking-level-minimal",
			"gemini-3.8-flash,xhigh,thinking-level-xhigh", "gemini-4-argon,xhigh,thinking-level-xhigh",
			"gemini-2.5-flash,low,thinking-levels" })
	void levelThatAModelLacksIsRefusedAtStartupAndBeforeARequest(String model, String level, String flag) {
		application(CHAT + "model=" + model, (level.equals("xhigh") ? GENERATION : CHAT) + "thinking-level=" + level)
			.run((context) -> assertThat(context).getFailure()
				.isInstanceOf(GeminiCombinationException.class)
				.hasMessageContaining(flag));
		assertThatExceptionOfType(GeminiCombinationException.class)
			.isThrownBy(() -> on(model)
				.configCustomizers((config) -> config.thinkingConfig(ThinkingConfig.builder().thinkingLevel(level)))
				.build()
				.call("Go"))
			.satisfies((ex) -> assertThat(ex.getFlag()).isEqualTo(flag));
		assertThat(this.gemini.requests()).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(strings = { "gemini-3.8-flash", "gemini-3.1-pro-preview" })
	void flagLetsALevelThrough(String model) {
		this.gemini.reroute(model, "gemini-3.6-flash");
		application(CHAT + "model=" + model, CHAT + "thinking-level=minimal", "gemini-tools.models[0].match=" + model,
				"gemini-tools.models[0].thinking-level-minimal=true")
			.run((context) -> context.getBean(ChatModel.class).call("Go"));
		assertThat(sent("/generationConfig/thinkingConfig/thinkingLevel").asString()).isEqualTo("MINIMAL");
	}

	@Test
	void customizersLevelReplacesTheConfiguredBudget() {
		on("gemini-4-neon").options(GoogleGenAiChatOptions.builder().thinkingBudget(100).build())
			.configCustomizers((config) -> config
				.thinkingConfig(config.build().thinkingConfig().orElseThrow().toBuilder().thinkingLevel("XHIGH")))
			.build()
			.call("Go");
		assertThat(sent("/generationConfig/thinkingConfig")).isEqualTo(json("{'thinkingLevel':'XHIGH'}"));
	}

	@Test
	void customizerCannotChangeWhatThePlanDecides() {
		Map<String, GeminiConfigCustomizer> changes = Map.of("tools",
				(config) -> config.tools(Tool.fromJson(text("{'googleSearch':{}}"))),
				"toolConfig.functionCallingConfig",
				(config) -> config.toolConfig(ToolConfig.fromJson(text("{'functionCallingConfig':{'mode':'NONE'}}"))),
				"responseJsonSchema", (config) -> config.responseJsonSchema(Map.of("type", "string")),
				"responseMimeType", (config) -> config.responseMimeType("application/json"), "responseSchema",
				(config) -> config.httpOptions(HttpOptions.builder()
					.extraBody(Map.of("generationConfig", Map.of("responseSchema", Map.of())))),
				"systemInstruction", (config) -> config.systemInstruction(Content.fromParts(Part.fromText("Hi"))));
		changes.forEach((field, change) -> assertThatExceptionOfType(GeminiRequestException.class)
			.isThrownBy(() -> ask(on(GEMINI_3).configCustomizers(change)).tools(this.weather).call().content())
			.withMessageContaining("has changed " + field + ","));
		assertThat(this.gemini.requests()).isEmpty();
	}

	@Test
	void customizerLeavesToolsAndTheirChoiceInPlace() {
		ask(on(GEMINI_3).configCustomizers(
				(config) -> config.toolConfig(ToolConfig.fromJson(text("{'retrievalConfig':{'languageCode':'nb'}}")))))
			.options(
					GoogleGenAiChatOptions.builder()
						.googleSearchRetrieval(true)
						.toolChoice(new GoogleGenAiChatOptions.ToolChoice(
								GoogleGenAiChatOptions.ToolChoice.Mode.VALIDATED, null)))
			.tools(this.weather)
			.call()
			.content();
		assertThat(sent("/tools")).hasSize(2);
		assertThat(sent("/toolConfig/functionCallingConfig/mode").asString()).isEqualTo("VALIDATED");
		assertThat(sent("/toolConfig/retrievalConfig/languageCode").asString()).isEqualTo("nb");
	}

	@Test
	void flexGetsTwentyMinutesHoweverItWasChosen() {
		on(GEMINI_3).configCustomizers((config) -> config.serviceTier("flex")).build().call("Go");
		on(GEMINI_3)
			.configCustomizers((config) -> config.httpOptions(HttpOptions.builder().headers(Map.of(TIER, "flex"))))
			.build()
			.call("Go");
		HttpOptions gateway = HttpOptions.builder()
			.baseUrl(this.gemini.baseUrl())
			.headers(Map.of(TIER.toLowerCase(Locale.ROOT), "flex"))
			.build();
		model(client().httpOptions(gateway).build(), GEMINI_3).build().call("Go");
		Applications.against(this.gemini)
			.withPropertyValues("gemini-tools.headers." + TIER + "=flex")
			.run((context) -> context.getBean(ChatModel.class).call("Go"));
		assertThat(this.gemini.requests()).extracting((request) -> request.header("X-Server-Timeout"))
			.hasSize(4)
			.containsOnly("1200");
	}

	@Test
	void customizersTimeoutWins() {
		ChatClient chat = chat(on(GEMINI_3).timeout(Duration.ofMinutes(1))
			.configCustomizers((config) -> config.httpOptions(HttpOptions.builder().timeout(90_000))));
		Delivery.CALL.content(chat.prompt("Go"));
		assertThat(this.gemini.lastRequest().header("X-Server-Timeout")).isEqualTo("90");
		Delivery.STREAM.content(chat.prompt("Go"));
		assertThat(this.gemini.lastRequest().header("X-Server-Timeout")).isNull();
	}

	@Configuration(proxyBeanMethods = false)
	static class Customizers {

		@Bean
		@Order(2)
		GeminiConfigCustomizer second() {
			return seedDigit(3);
		}

		@Bean
		@Order(1)
		GeminiConfigCustomizer first() {
			return seedDigit(2);
		}

	}

}
