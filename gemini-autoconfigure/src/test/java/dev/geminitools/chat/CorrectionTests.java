package dev.geminitools.chat;

import java.util.List;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiToolCallException;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * A tool never runs with bad arguments.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
class CorrectionTests extends AbstractGeminiTests {

	private final RecordingTool count = RecordingTool.of("count", text("""
			{'type':'object','properties':{'n':{'type':'integer','maximum':9},'label':{'type':'string'},
			'box':{'type':'object','properties':{'a':{'type':'integer'}}}},'required':['n','ghost']}"""));

	private final Delivery delivery;

	CorrectionTests(Delivery delivery) {
		this.delivery = delivery;
	}

	private String run(GeminiChatModelBuilder model) {
		return this.delivery.content(ask(model).tools(this.count, this.weather));
	}

	private static Reply count(String arguments) {
		return Reply.call("count", text(arguments));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			count             | {'n':'3'}                     | {'n':3}
			count             | {'n':3,'box':'{\\'a\\':1}'}   | {'n':3,'box':{'a':1}}
			count             | {'n':3,'label':null}          | {'n':3}
			default_api.count | {'n':3}                       | {'n':3}
			count             | {'n':3,'label':'3','x':1.50}  | {'n':3,'label':'3','x':1.50}
			""")
	void unambiguousSlipIsMendedWithoutAnotherRequest(String name, String sent, String received) {
		this.gemini.enqueue(Reply.call(name, text(sent)), Reply.text("ok"));
		assertThat(run(model().maxCorrections(0))).isEqualTo("ok");
		assertThat(this.count.inputs()).containsExactly(text(received));
		assertThat(sent("/contents/1/parts/0/functionCall/args")).isEqualTo(json(sent));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			count | {'n':'many'} | many
			count | {'n':500}    | /n: must be at most 9
			count | {}           | /n: is required but missing
			cuont | {'n':3}      | the available tools are count, weather
			""")
	void modelIsToldWhatWasWrongAndAskedAgain(String name, String arguments, String hint) {
		this.gemini.enqueue(Reply.call(name, text(arguments)), count("{'n':3}"), Reply.text("ok"));
		assertThat(run(model())).isEqualTo("ok");
		assertThat(sent(1, "/contents/2/parts/0/functionResponse/response/error").asString()
			.replace("Not run. Correct this and try again", "")).contains(hint);
		assertThat(this.count.inputs()).containsExactly("{\"n\":3}");
		assertThat(this.gemini.lastRequest()).toolsThatRan().containsExactly("count");
	}

	@Test
	void spentBudgetEndsInAnExceptionThatNamesToolAndViolations() {
		this.gemini.respondWith((request) -> count("{'n':500}"));
		assertThatExceptionOfType(GeminiToolCallException.class).isThrownBy(() -> run(model()))
			.withMessageContainingAll("tool 'count'", "/n: must be at most 9");
		assertThat(this.gemini.requests()).hasSize(3);
		assertThat(this.count.inputs()).isEmpty();
	}

	@Test
	void oneBadCallHoldsBackItsBatchSoThatNothingRunsTwice() {
		this.gemini.enqueue(CALL_WEATHER.andCall("count", "{}"), CALL_WEATHER.andCall("count", "{\"n\":1}"),
				Reply.text("ok"));
		run(model());
		assertThat(this.weather.inputs()).hasSize(1);
		assertThat(this.count.inputs()).hasSize(1);
	}

	@ParameterizedTest
	@ValueSource(strings = { "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS",
			"MISSING_THOUGHT_SIGNATURE", "MALFORMED_RESPONSE" })
	void callsOfAFailedCandidateNeverRun(String reason) {
		this.gemini.enqueue(CALL_WEATHER.withFinishReason(reason), Reply.text("ok"),
				CALL_WEATHER.withFinishReason(reason));
		assertThat(run(model())).isEqualTo("ok");
		assertThatExceptionOfType(GeminiFinishException.class).isThrownBy(() -> run(model().maxCorrections(0)))
			.withMessageContaining(reason);
		assertThat(this.weather.inputs()).isEmpty();
	}

	@Test
	void usageIncludesTheExtraRequests() {
		this.gemini.enqueue(count("{}").withUsage(10, 1), Reply.text("ok").withUsage(20, 2));
		assertThat(this.delivery.lastResponse(ask().tools(this.count)).getMetadata().getUsage().getTotalTokens())
			.isEqualTo(33);
	}

	@Test
	void checkCanBeSwitchedOff() {
		this.gemini.enqueue(count("{'n':500}"), Reply.text("ok"));
		run(model().validateArguments(false));
		assertThat(this.count.inputs()).containsExactly("{\"n\":500}");
	}

	@Test
	void constraintThatARepairRemovedStillHolds() {
		RecordingTool deep = RecordingTool.of("deep",
				text("{'type':'object','properties':{'a':{'type':'object','properties':{'b':{'type':'boolean'}}}}}"));
		this.gemini.enqueue(Reply.call("deep", text("{'a':{'b':7}}")));
		assertThatExceptionOfType(GeminiToolCallException.class).isThrownBy(() -> this.delivery
			.content(ask(model().maxCorrections(0).schemaPostProcessor(new GeminiSchemaPostProcessor(1, List.of())))
				.tools(deep)));
		assertThat(sent("/tools").toString()).doesNotContain("boolean");
	}

	@Test
	void unusablePartOfASchemaDoesNotBlockItsTool() {
		RecordingTool odd = RecordingTool.of("odd", text(
				"{'type':'object','properties':{'a':{'type':'any','pattern':'(('},'b':{'$ref':'other.json'},'n':{'type':'integer'}}}"));
		this.gemini.enqueue(Reply.call("odd", text("{'n':'x'}")), Reply.call("odd", text("{'a':'x','b':1,'n':1}")),
				Reply.text("ok"));
		this.delivery.content(ask().tools(odd));
		assertThat(odd.inputs()).containsExactly(text("{'a':'x','b':1,'n':1}"));
	}

	@Test
	void inputThatIsNotAnObjectIsWrappedOnTheWire() {
		RecordingTool sum = RecordingTool.of("sum", text("{'type':'array','items':{'type':'integer'}}"));
		this.gemini.enqueue(Reply.call("sum", text("{'value':[1,2]}")), Reply.text("ok"));
		this.delivery.content(ask().tools(sum));
		assertThat(sum.inputs()).containsExactly("[1,2]");
		assertThat(sent("/tools/0/functionDeclarations/0/parametersJsonSchema/properties/value/type").asString())
			.isEqualTo("array");
	}

	@Test
	void refusedNamesTravelUnderAliasesAndComeBack() {
		List<RecordingTool> tools = Stream.of("3d print", "天气", "温度", "a.b", "x".repeat(70) + "1", "x".repeat(70) + "2")
			.map((name) -> RecordingTool.of(name, "{}"))
			.toList();
		GeminiChatModel model = model().build();
		assertThat(model.describe(tools.get(0)).wireName()).isEqualTo("tool_3d_print_c5c16d4c");
		tools.forEach((tool) -> this.gemini.enqueue(Reply.call(model.describe(tool).wireName(), "{}")));
		this.gemini.enqueue(Reply.text("ok"));
		this.delivery.content(ask().tools(tools));
		assertThat(tools).allSatisfy((tool) -> assertThat(tool.inputs()).hasSize(1));
	}

	@Test
	void forcedChoiceHoldsForTheFirstRoundOnly() {
		this.gemini.enqueue(CALL_WEATHER, Reply.text("ok"));
		this.delivery.content(ask().tools(this.weather, this.count)
			.options(GoogleGenAiChatOptions.builder()
				.model(GEMINI_3)
				.toolChoice(new GoogleGenAiChatOptions.ToolChoice(GoogleGenAiChatOptions.ToolChoice.Mode.ANY,
						List.of("weather")))));
		assertThat(sent(0, "/toolConfig/functionCallingConfig"))
			.isEqualTo(json("{'mode':'ANY','allowedFunctionNames':['weather']}"));
		assertThat(sent(1, "/toolConfig").isMissingNode()).isTrue();
	}

}
