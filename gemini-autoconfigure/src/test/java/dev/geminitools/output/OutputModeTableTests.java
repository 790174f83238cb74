package dev.geminitools.output;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.google.genai.Client;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.capability.Capability;
import dev.geminitools.capability.ModelOverride;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class OutputModeTableTests extends AbstractGeminiTests {

	private static final String ANSWER = "{\"city\":\"Oslo\",\"celsius\":4}";

	// Mode, functions, built-in tool; then for Gemini 2 and 3 the mode in use, or the
	// flag that refuses.
	private static final String TABLE = """
			NATIVE   no  no  NATIVE NATIVE
			NATIVE   no  yes native-output-with-builtin-tools NATIVE
			NATIVE   yes no  native-output-with-function-tools NATIVE
			NATIVE   yes yes function-tools-with-builtin-tools NATIVE
			PROMPTED no  no  PROMPTED PROMPTED
			PROMPTED yes no  PROMPTED PROMPTED
			PROMPTED no  yes PROMPTED PROMPTED
			PROMPTED yes yes function-tools-with-builtin-tools PROMPTED
			AUTO     yes yes function-tools-with-builtin-tools NATIVE
			TOOL     no  no  TOOL TOOL
			TOOL     no  yes output-tool-with-builtin-tools output-tool-with-builtin-tools
			TOOL     yes no  TOOL TOOL
			TOOL     yes yes function-tools-with-builtin-tools output-tool-with-builtin-tools
			AUTO     no  no  NATIVE NATIVE
			AUTO     yes no  TOOL TOOL
			AUTO     no  yes PROMPTED NATIVE
			""";

	static Stream<Arguments> cells() {
		return TABLE.lines()
			.map((row) -> row.split(" +"))
			.flatMap((row) -> Stream.of(Delivery.values())
				.flatMap((delivery) -> Stream.of(false, true)
					.flatMap((vertex) -> Stream.of(
							Arguments.of(row[0], "yes".equals(row[1]), "yes".equals(row[2]), GEMINI_2, row[3], delivery,
									vertex),
							Arguments.of(row[0], "yes".equals(row[1]), "yes".equals(row[2]), GEMINI_3, row[4], delivery,
									vertex)))));
	}

	@ParameterizedTest
	@MethodSource("cells")
	void cellWorksOrFailsBeforeAnyRequest(OutputMode mode, boolean functions, boolean builtin, String model,
			String outcome, Delivery delivery, boolean vertex) {
		Client client = GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini));
		ChatClient.ChatClientRequestSpec request = ask(model(client, model)
			.options(GoogleGenAiChatOptions.builder().model(model).googleSearchRetrieval(builtin).build()))
			.advisors(GeminiAdvisorParams.outputMode(mode));
		if (functions) {
			request.tools(this.weather);
		}
		if (outcome.contains("-")) {
			assertThatExceptionOfType(GeminiCombinationException.class)
				.isThrownBy(() -> delivery.entity(request, Forecast.class))
				.withMessageContainingAll(model, outcome, "gemini-tools.models")
				.satisfies((ex) -> assertThat(ex.getFlag()).isEqualTo(outcome));
			assertThat(this.gemini.requests()).isEmpty();
			return;
		}
		if (functions) {
			this.gemini.enqueue(CALL_WEATHER);
		}
		this.gemini.enqueue("TOOL".equals(outcome) ? Reply.call("final_answer", ANSWER) : Reply.text(ANSWER));
		assertThat(delivery.entity(request, Forecast.class)).isEqualTo(new Forecast("Oslo", 4));
		assertThat(this.weather.inputs()).hasSize(functions ? 1 : 0);
		assertThat(sent("/generationConfig/responseJsonSchema").has("properties")).isEqualTo("NATIVE".equals(outcome));
		assertThat(sent("/toolConfig/functionCallingConfig/mode").asString(""))
			.isEqualTo("TOOL".equals(outcome) ? "ANY" : "");
		assertThat(sent("/contents/0").toString().contains("JSON Schema")).isEqualTo("PROMPTED".equals(outcome));
		assertThat(sent("/tools").findValues("googleSearch")).hasSize(builtin ? 1 : 0);
		assertThat(sent("/toolConfig/includeServerSideToolInvocations").asBoolean(false))
			.isEqualTo(functions && builtin && !vertex);
		this.gemini.verify();
	}

	@ParameterizedTest
	@EnumSource
	void functionsBesideABuiltinToolNeedGemini3WithoutAnOutputTypeToo(Delivery delivery) {
		assertThatExceptionOfType(GeminiCombinationException.class)
			.isThrownBy(() -> delivery.content(ask(model(GEMINI_2)).tools(this.weather, BuiltinTools.googleSearch())));
		assertThat(this.gemini.requests()).isEmpty();
		this.gemini.enqueue(CALL_WEATHER, Reply.text("Cold"));
		assertThat(delivery.content(ask().tools(this.weather, BuiltinTools.googleSearch()))).isEqualTo("Cold");
	}

	@Test
	void flagsAreThoseOfTheRequestsOwnModel() {
		assertThatExceptionOfType(GeminiCombinationException.class)
			.isThrownBy(() -> ask().options(ChatOptions.builder().model(GEMINI_2))
				.tools(this.weather, BuiltinTools.googleSearch())
				.call()
				.content())
			.withMessageContaining(GEMINI_2);
	}

	@Test
	void overrideAllowsWhatTheDefaultRefuses() {
		this.gemini.enqueue(Reply.call("final_answer", ANSWER));
		Forecast forecast = ask(model().modelOverrides(
				List.of(new ModelOverride("gemini-3*", Map.of(Capability.OUTPUT_TOOL_WITH_BUILTIN_TOOLS, true)))))
			.tools(BuiltinTools.googleSearch())
			.advisors(GeminiAdvisorParams.outputMode(OutputMode.TOOL))
			.call()
			.entity(Forecast.class);
		assertThat(forecast.city()).isEqualTo("Oslo");
		assertThat(sent("/toolConfig/includeServerSideToolInvocations").asBoolean()).isTrue();
	}

	record Forecast(String city, int celsius) {
	}

}
