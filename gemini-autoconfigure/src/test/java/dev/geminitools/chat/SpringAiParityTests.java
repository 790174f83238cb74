package dev.geminitools.chat;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import com.google.genai.Client;
import io.micrometer.observation.tck.TestObservationRegistry;
import io.micrometer.observation.tck.TestObservationRegistryAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.common.GoogleGenAiSafetySetting;
import org.springframework.ai.google.genai.common.GoogleGenAiServiceTier;
import org.springframework.ai.google.genai.common.GoogleGenAiThinkingLevel;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

/**
 * Without tools, the starter sends what Spring AI's own model sends.
 */
class SpringAiParityTests extends AbstractGeminiTests {

	private static final Map<String, UnaryOperator<GoogleGenAiChatOptions.Builder>> OPTIONS = Map.ofEntries(
			Map.entry("model", (options) -> options.model("gemini-2.5-pro")),
			Map.entry("stopSequences", (options) -> options.stopSequences(List.of("END"))),
			Map.entry("temperature", (options) -> options.temperature(0.3)),
			Map.entry("topP", (options) -> options.topP(0.9)), Map.entry("topK", (options) -> options.topK(7)),
			Map.entry("candidateCount", (options) -> options.candidateCount(2)),
			Map.entry("maxOutputTokens", (options) -> options.maxOutputTokens(99)),
			Map.entry("responseMimeType", (options) -> options.responseMimeType("application/json")),
			Map.entry("frequencyPenalty", (options) -> options.frequencyPenalty(0.5)),
			Map.entry("presencePenalty", (options) -> options.presencePenalty(0.25)),
			Map.entry("thinkingBudget", (options) -> options.thinkingBudget(512)),
			Map.entry("includeThoughts", (options) -> options.includeThoughts(true)),
			Map.entry("thinkingLevel", (options) -> options.thinkingLevel(GoogleGenAiThinkingLevel.LOW)),
			Map.entry("includeExtendedUsageMetadata", (options) -> options.includeExtendedUsageMetadata(false)),
			Map.entry("cachedContentName", (options) -> options.cachedContentName("cachedContents/abc")),
			Map.entry("useCachedContent",
					(options) -> options.useCachedContent(true).cachedContentName("cachedContents/abc")),
			Map.entry("autoCacheThreshold", (options) -> options.autoCacheThreshold(10)),
			Map.entry("autoCacheTtl", (options) -> options.autoCacheTtl(Duration.ofMinutes(1))),
			Map.entry("googleSearchRetrieval", (options) -> options.googleSearchRetrieval(true)),
			Map.entry("safetySettings",
					(options) -> options.safetySettings(List.of(new GoogleGenAiSafetySetting.Builder()
						.withCategory(GoogleGenAiSafetySetting.HarmCategory.HARM_CATEGORY_HARASSMENT)
						.withThreshold(GoogleGenAiSafetySetting.HarmBlockThreshold.BLOCK_ONLY_HIGH)
						.build()))),
			Map.entry("labels", (options) -> options.labels(Map.of("team", "travel"))),
			Map.entry("serviceTier", (options) -> options.serviceTier(GoogleGenAiServiceTier.FLEX)));

	private static final Set<String> ABOUT_TOOLS_OR_SCHEMAS = Set.of("toolChoice", "toolCallbacks", "toolContext",
			"responseSchema", "includeServerSideToolInvocations");

	static Stream<Arguments> options() {
		return OPTIONS.keySet()
			.stream()
			.sorted()
			.flatMap((name) -> Stream.of(false, true)
				// The SDK refuses labels on the Developer API.
				.filter((vertex) -> vertex || !"labels".equals(name))
				.map((vertex) -> Arguments.of(name, vertex)));
	}

	@Test
	void everyOptionOfSpringAiIsAccountedFor() {
		assertThat(Stream.of(GoogleGenAiChatOptions.class.getDeclaredFields())
			.filter((field) -> !Modifier.isStatic(field.getModifiers()))
			.map(Field::getName)).isNotEmpty()
			.allMatch((name) -> OPTIONS.containsKey(name) || ABOUT_TOOLS_OR_SCHEMAS.contains(name));
	}

	@ParameterizedTest
	@MethodSource("options")
	void optionGoesOutAsInSpringAi(String name, boolean vertex) {
		// Spring AI sends it where Vertex AI refuses it. ServingTests has ours.
		assumeThat(vertex && name.equals("serviceTier")).isFalse();
		assertSameRequests(
				new Prompt("Hello", OPTIONS.get(name).apply(GoogleGenAiChatOptions.builder().model(GEMINI_3)).build()),
				vertex);
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void messagesAndMediaGoOutAsInSpringAi(boolean vertex) {
		UserMessage withMedia = UserMessage.builder()
			.text("And \"these\"? 天气 🌧 {x}")
			.media(new Media(MimeTypeUtils.IMAGE_PNG, new ByteArrayResource(new byte[] { -5, -1, 0, 62 })),
					new Media(MimeType.valueOf("application/pdf"),
							URI.create(vertex ? "gs://bucket/a.pdf" : "https://example.com/a.pdf")))
			.build();
		assertSameRequests(new Prompt(
				List.of(new SystemMessage("Be brief"), new UserMessage("Hi"), new AssistantMessage("Hello"), withMedia),
				GoogleGenAiChatOptions.builder().model(GEMINI_3).build()), vertex);
	}

	private void assertSameRequests(Prompt prompt, boolean vertex) {
		this.gemini.respondWith((request) -> Reply.text("{}"));
		Supplier<Client.Builder> client = () -> vertex ? vertexAi(this.gemini) : developerApi(this.gemini);
		for (ChatModel model : List.of(GoogleGenAiChatModel.builder().genAiClient(client.get().build()).build(),
				model(GeminiClients.build(client.get()), GEMINI_3).build(),
				model(client.get().build(), GEMINI_3).build())) {
			model.call(prompt);
			model.stream(prompt).blockLast(Delivery.PATIENCE);
		}
		List<RecordedRequest> requests = this.gemini.requests();
		for (int ours = 2; ours < 6; ours++) {
			RecordedRequest expected = requests.get(ours % 2);
			// Spring AI spells out one default.
			assertThat(requests.get(ours).body())
				.isEqualTo(Json.MAPPER.readTree(expected.body().toString().replace(",\"thought\":false", "")));
			// SdkDefaultsTests has the API version, which differs by SDK release.
			assertThat(requests.get(ours).path().replace("/v1/", "/v1beta/"))
				.isEqualTo(expected.path().replace("/v1/", "/v1beta/"));
			for (String header : List.of("x-goog-api-key", "authorization", "content-type",
					"x-vertex-ai-llm-shared-request-type")) {
				assertThat(requests.get(ours).header(header)).as(header).isEqualTo(expected.header(header));
			}
		}
	}

	@Test
	void usageIsThatOfSpringAi() {
		this.gemini.respondWith((request) -> Reply.json(
				text("""
						{'candidates':[{'content':{'role':'model','parts':[{'text':'Hi'}]},'finishReason':'STOP'}],'modelVersion':'v7','responseId':'r1',
						'usageMetadata':{'promptTokenCount':10,'candidatesTokenCount':4,'thoughtsTokenCount':3,'cachedContentTokenCount':2,'totalTokenCount':17,
						'promptTokensDetails':[{'modality':'TEXT','tokenCount':10}]}}""")));
		Usage expected = GoogleGenAiChatModel.builder()
			.genAiClient(developerApi(this.gemini).build())
			.build()
			.call(new Prompt("Hi", GoogleGenAiChatOptions.builder().build()))
			.getMetadata()
			.getUsage();
		for (Delivery delivery : Delivery.values()) {
			ChatResponseMetadata metadata = delivery.lastResponse(ask()).getMetadata();
			assertThat(metadata.getId()).isEqualTo("r1");
			assertThat(metadata.getModel()).isEqualTo("v7");
			assertThat(metadata.getUsage().getTotalTokens()).isEqualTo(17);
		}
		assertThat(model().build().call(new Prompt("Hi")).getMetadata().getUsage()).usingRecursiveComparison()
			.isEqualTo(expected);
	}

	@Test
	void portableOptionsAreLaidOverTheConfiguredOnes() {
		this.gemini.enqueue(Reply.text("Hi"));
		model().options(GoogleGenAiChatOptions.builder().model(GEMINI_3).temperature(0.5).topK(3).build())
			.build()
			.call(new Prompt("Hi", ChatOptions.builder().topK(9).build()));
		assertThat(this.gemini.lastRequest().model()).isEqualTo(GEMINI_3);
		assertThat(sent("/generationConfig/temperature").asDouble()).isEqualTo(0.5);
		assertThat(sent("/generationConfig/topK").asDouble()).isEqualTo(9);
	}

	@ParameterizedTest
	@EnumSource
	void requestIsObservedBeneathItsChatClient(Delivery delivery) {
		TestObservationRegistry registry = TestObservationRegistry.create();
		this.gemini.enqueue(Reply.stream("He", "llo").withUsage(10, 4));
		delivery.content(ChatClient.create(model().observationRegistry(registry).build(), registry).prompt("Hi"));
		TestObservationRegistryAssert.assertThat(registry)
			.hasObservationWithNameEqualTo("gen_ai.client.operation")
			.that()
			.hasLowCardinalityKeyValue("gen_ai.request.model", GEMINI_3)
			.hasLowCardinalityKeyValue("gen_ai.system", "google_genai")
			.hasHighCardinalityKeyValue("gen_ai.usage.total_tokens", "14")
			.hasHighCardinalityKeyValue("gen_ai.response.finish_reasons", "[\"STOP\"]")
			.hasParentObservation()
			.hasBeenStopped();
	}

	@Test
	@SuppressWarnings("deprecation")
	void inheritedBuilderPointsToOurs() {
		assertThatThrownBy(() -> GeminiChatModel.builder()).hasMessageContaining("builder(Client)");
	}

}
