package dev.geminitools.capability;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class GeminiCapabilitiesTests {

	private static GeminiCapabilities of(String model, ModelOverride... overrides) {
		return GeminiCapabilities.of(model, GeminiBackend.DEVELOPER_API, List.of(overrides));
	}

	@ParameterizedTest
	@CsvSource({ "gemini-1.5-pro,false", "gemini-2.5-flash,false", "models/gemini-2.0-flash,false",
			"projects/p/locations/l/publishers/google/models/gemini-2.5-pro,false", "gemini-3-flash-preview,true",
			"gemini-3.8-flash,true", "gemini-4-neon,true", "gemini-10-flash,true", "gemini-flash-latest,true",
			"our-gateway-alias,true", "tunedModels/gemini-2-like,true" })
	void generationDecidesWhatMayBeCombined(String model, boolean modern) {
		GeminiCapabilities capabilities = of(model);
		assertThat(Stream
			.of(Capability.NATIVE_OUTPUT_WITH_FUNCTION_TOOLS, Capability.NATIVE_OUTPUT_WITH_BUILTIN_TOOLS,
					Capability.FUNCTION_TOOLS_WITH_BUILTIN_TOOLS, Capability.SERVER_SIDE_TOOL_INVOCATIONS,
					Capability.REQUIRES_THOUGHT_SIGNATURES)
			.map(capabilities::has)).containsOnly(modern);
		assertThat(capabilities.has(Capability.FUNCTION_TOOLS)).isTrue();
		assertThat(capabilities.has(Capability.OUTPUT_TOOL_WITH_BUILTIN_TOOLS)).isFalse();
	}

	@ParameterizedTest
	@ValueSource(strings = { "gemini-2.5-flash-image", "gemini-3-pro-image-preview", "gemini-nano-banana-2",
			"gemma-3-27b-it" })
	void imageModelsAndGemma3HaveNoFunctions(String model) {
		assertThat(of(model).has(Capability.FUNCTION_TOOLS)).isFalse();
	}

	@Test
	void laterOverridesWinFlagByFlag() {
		GeminiCapabilities capabilities = of("models/gemini-2.5-flash",
				new ModelOverride("gemini-*",
						Map.of(Capability.FUNCTION_TOOLS, false, Capability.NATIVE_OUTPUT, false)),
				new ModelOverride("gemini-2.5-*", Map.of(Capability.FUNCTION_TOOLS, true)),
				new ModelOverride("gemini-3*", Map.of(Capability.NATIVE_OUTPUT, true)));
		assertThat(capabilities.has(Capability.FUNCTION_TOOLS)).isTrue();
		assertThat(capabilities.has(Capability.NATIVE_OUTPUT)).isFalse();
		assertThat(capabilities.sourceOf(Capability.NATIVE_OUTPUT)).isEqualTo("gemini-tools.models[0] (gemini-*)");
	}

	@Test
	void vertexAiNeverGetsServerSideInvocations() {
		assertThat(GeminiCapabilities
			.of("gemini-3.5-flash", GeminiBackend.VERTEX_AI,
					List.of(new ModelOverride("*", Map.of(Capability.SERVER_SIDE_TOOL_INVOCATIONS, true))))
			.has(Capability.SERVER_SIDE_TOOL_INVOCATIONS)).isFalse();
	}

	@Test
	void unknownModelIsSentAndLoggedOnce(CapturedOutput output) {
		try (MockGeminiServer gemini = MockGeminiServer.start()) {
			gemini.respondWith((request) -> Reply.text("ok"));
			GeminiChatModel model = AbstractGeminiTests
				.model(GeminiClients.build(AbstractGeminiTests.developerApi(gemini)), "house-model")
				.build();
			assertThat(model.call("One") + model.call("Two")).isEqualTo("okok");
			assertThat(output).containsOnlyOnce("'house-model' is unknown");
		}
	}

}
