package dev.geminitools.output;

import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.converter.ListOutputConverter;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.core.ParameterizedTypeReference;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@ParameterizedClass
@EnumSource(Delivery.class)
class TypedAnswerTests extends AbstractGeminiTests {

	private static final String OSLO = "{\"name\":\"Oslo\"}";

	private final Delivery delivery;

	TypedAnswerTests(Delivery delivery) {
		this.delivery = delivery;
	}

	private ChatClient.ChatClientRequestSpec ask(OutputMode mode) {
		return ask().advisors(GeminiAdvisorParams.outputMode(mode));
	}

	@ParameterizedTest
	@ValueSource(strings = { "It is Oslo.", "{\"city\":\"Oslo\"}" })
	void nativeAnswerThatDoesNotFitIsAskedForAgainUnlessItsTextIsOut(String bad) {
		this.gemini.enqueue(Reply.text(bad), Reply.text(OSLO));
		ChatClient.ChatClientRequestSpec request = ask(OutputMode.NATIVE).tools(this.weather);
		if (this.delivery == Delivery.STREAM && bad.startsWith("{")) {
			expectScriptToBreak();
			assertThatExceptionOfType(GeminiOutputException.class)
				.isThrownBy(() -> this.delivery.entity(request, City.class));
			assertThat(this.gemini.requests()).hasSize(1);
		}
		else {
			assertThat(this.delivery.entity(request, City.class)).isEqualTo(new City("Oslo"));
			assertThat(sent("/toolConfig/functionCallingConfig/mode").asString()).isEqualTo("NONE");
		}
	}

	@Test
	void toolAnswerIsAskedForAgainAndThenFailsWithTheViolations() {
		this.gemini.enqueue(Reply.text("It is Oslo."), Reply.call("final_answer", "{}"),
				Reply.call("final_answer", OSLO));
		assertThat(this.delivery.entity(ask(OutputMode.TOOL), City.class)).isEqualTo(new City("Oslo"));
		this.gemini.respondWith((request) -> Reply.call("final_answer", "{}"));
		assertThatExceptionOfType(GeminiOutputException.class)
			.isThrownBy(() -> this.delivery.entity(ask(OutputMode.TOOL), City.class))
			.withMessageContaining("/name: is required");
		assertThat(this.gemini.requests()).hasSize(6);
	}

	@Test
	void checkCanBeSwitchedOff() {
		this.gemini.enqueue(Reply.text("{}"));
		assertThat(this.delivery.entity(
				ask(model().validateOutput(false)).advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE)),
				City.class))
			.isEqualTo(new City(null));
	}

	@ParameterizedTest
	@EnumSource(names = { "NATIVE", "PROMPTED" })
	void answerThatWasCutFails(OutputMode mode) {
		this.gemini.enqueue(Reply.text("{\"name\":\"Os").withFinishReason("MAX_TOKENS"));
		assertThatExceptionOfType(GeminiFinishException.class)
			.isThrownBy(() -> this.delivery.entity(ask(mode), City.class))
			.withMessageContaining("max-output-tokens");
	}

	@Test
	void thoughtsAreLeftOutAndTextPartsJoined() {
		this.gemini.enqueue(Reply.thought("{\"name\":\"Rome\"}").andText("{\"name\":").andText("\"Oslo\"}"));
		assertThat(this.delivery.entity(ask(OutputMode.NATIVE), City.class)).isEqualTo(new City("Oslo"));
	}

	@Test
	void fenceAroundANativeAnswerIsTakenOff() {
		this.gemini.enqueue(Reply.stream("```json\n", OSLO, "\n```"));
		assertThat(this.delivery.content(ask(OutputMode.NATIVE)
			.advisors(GeminiAdvisorParams.outputFormat(new BeanOutputConverter<>(City.class))))).isEqualTo(OSLO);
	}

	@Test
	void listGoesThroughTheAnswerFunction() {
		this.gemini.enqueue(Reply.call("final_answer", "{\"value\":[" + OSLO + "]}"));
		BeanOutputConverter<List<City>> converter = new BeanOutputConverter<>(new ParameterizedTypeReference<>() {
		});
		assertThat(converter
			.convert(this.delivery.content(ask(OutputMode.TOOL).advisors(GeminiAdvisorParams.outputFormat(converter)))))
			.containsExactly(new City("Oslo"));
	}

	@Test
	void enumGoesThroughTheAnswerFunction() {
		this.gemini.enqueue(Reply.call("final_answer", "{\"value\":\"MONDAY\"}"));
		assertThat(this.delivery.entity(ask(OutputMode.TOOL), DayOfWeek.class)).isEqualTo(DayOfWeek.MONDAY);
	}

	@Test
	void usersToolKeepsTheAnswerFunctionsName() {
		RecordingTool own = RecordingTool.of("final_answer", "{}");
		this.gemini.enqueue(Reply.call("final_answer", "{}"));
		this.gemini.respondWith(
				(request) -> Reply.call(request.body().at("/tools/0/functionDeclarations/1/name").asString(), OSLO));
		assertThat(this.delivery.entity(ask(OutputMode.TOOL).tools(own), City.class)).isEqualTo(new City("Oslo"));
		assertThat(own.inputs()).hasSize(1);
	}

	@Test
	void answerBesideOrdinaryCallsWaitsForTheirResults() {
		this.gemini.enqueue(Reply.text("Looking. ")
			.andCall("final_answer", "{\"name\":\"Guess\"}")
			.andCall("weather", "{\"city\":\"Oslo\"}"), Reply.call("final_answer", OSLO));
		assertThat(this.delivery.entity(ask(OutputMode.TOOL).tools(this.weather), City.class))
			.isEqualTo(new City("Oslo"));
		assertThat(this.weather.inputs()).hasSize(1);
		assertThat(sent("/contents/2").findValuesAsString("name")).containsExactly("final_answer", "weather");
	}

	@Test
	void textBeforeAToolCallDoesNotSpoilANativeAnswer() {
		this.gemini.enqueue(Reply.text("Let me look. ").andCall("weather", "{\"city\":\"Oslo\"}"), Reply.text(OSLO));
		assertThat(this.delivery.entity(ask(OutputMode.NATIVE).tools(this.weather), City.class))
			.isEqualTo(new City("Oslo"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{\"city\":\"Oslo\"}", "{}" })
	void jsonBeforeAToolCallFailsAStreamThatHasDeliveredIt(String arguments) {
		this.gemini.enqueue(Reply.text("{\"name\":\"Guess\"}").andCall("weather", arguments), Reply.text(OSLO));
		ChatClient.ChatClientRequestSpec request = ask(OutputMode.NATIVE).tools(this.weather);
		if (this.delivery == Delivery.STREAM) {
			expectScriptToBreak();
			assertThatExceptionOfType(GeminiOutputException.class)
				.isThrownBy(() -> this.delivery.entity(request, City.class));
			assertThat(this.weather.inputs()).isEmpty();
		}
		else {
			assertThat(this.delivery.entity(request, City.class)).isEqualTo(new City("Oslo"));
		}
	}

	@Test
	void answerFunctionDoesNotSatisfyAForcedChoice() {
		this.gemini.enqueue(CALL_WEATHER, Reply.call("final_answer", OSLO));
		assertThat(this.delivery.entity(ask(OutputMode.TOOL).tools(this.weather)
			.options(GoogleGenAiChatOptions.builder()
				.model(GEMINI_3)
				.toolChoice(new GoogleGenAiChatOptions.ToolChoice(GoogleGenAiChatOptions.ToolChoice.Mode.ANY, null))),
				City.class))
			.isEqualTo(new City("Oslo"));
		assertThat(sent(0, "/toolConfig/functionCallingConfig"))
			.isEqualTo(json("{'mode':'ANY','allowedFunctionNames':['weather']}"));
	}

	@Test
	void conversationGoesOnAfterAToolModeAnswer() {
		this.gemini.enqueue(Reply.call("final_answer", OSLO), Reply.text("Bye"));
		ChatClient chat = ChatClient.builder(model().build())
			.defaultAdvisors(MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build()).build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.build();
		this.delivery.entity(chat.prompt("City?").advisors(GeminiAdvisorParams.outputMode(OutputMode.TOOL)),
				City.class);
		assertThat(this.delivery.content(chat.prompt("Thanks"))).isEqualTo("Bye");
		assertThat(sent("/contents/1/parts/0/functionCall/args")).isEqualTo(json(OSLO));
	}

	@Test
	void autoStaysPromptedForATypeThatHoldsAMap() {
		this.gemini.enqueue(Reply.text("{\"prices\":{\"tea\":3}}"));
		assertThat(this.delivery.entity(ask(OutputMode.AUTO), Menu.class).prices()).containsEntry("tea", 3);
		assertThat(sent("/generationConfig").has("responseJsonSchema")).isFalse();
	}

	@Test
	void forcedCallBesideNativeOutputWorks() {
		this.gemini.enqueue(CALL_WEATHER, Reply.text(OSLO));
		assertThat(this.delivery.entity(ask(OutputMode.NATIVE).tools(this.weather)
			.options(GoogleGenAiChatOptions.builder()
				.model(GEMINI_3)
				.toolChoice(new GoogleGenAiChatOptions.ToolChoice(GoogleGenAiChatOptions.ToolChoice.Mode.ANY, null))),
				City.class))
			.isEqualTo(new City("Oslo"));
		assertThat(sent("/generationConfig").has("responseJsonSchema")).isTrue();
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void schemaInTheOptionsGoesOutIntact(boolean ownClient) {
		String schema = text(
				"{'$defs':{'n':{'enum':[1,2]}},'type':'object','properties':{'a':{'$ref':'#/$defs/n'},'b':{'const':null}},'additionalProperties':false}");
		this.gemini.enqueue(Reply.text("{\"a\":1}"));
		this.delivery.content(ask(ownClient ? model(developerApi(this.gemini).build(), GEMINI_3) : model())
			.options(GoogleGenAiChatOptions.builder().model(GEMINI_3).temperature(0.5).outputSchema(schema)));
		assertThat(this.gemini.lastRequest().rawBody()).contains("\"responseJsonSchema\":" + schema,
				"\"temperature\":0.5");
	}

	@Test
	void providerStructuredOutputMeansNativeInAnyMode() {
		this.gemini.enqueue(Reply.text(OSLO));
		assertThat(ask(OutputMode.TOOL).call().entity(City.class, (entity) -> entity.useProviderStructuredOutput()))
			.isEqualTo(new City("Oslo"));
		assertThat(sent("/generationConfig/responseJsonSchema/properties").has("name")).isTrue();
	}

	@Test
	void converterWithoutASchemaStaysPrompted() {
		this.gemini.enqueue(Reply.text("a, b"));
		assertThat(ask(OutputMode.TOOL).call().entity(new ListOutputConverter())).containsExactly("a", "b");
		assertThat(sent("/contents/0/parts/0/text").asString()).containsOnlyOnce("comma-separated");
	}

	record City(String name) {
	}

	record Menu(Map<String, Integer> prices) {
	}

}
