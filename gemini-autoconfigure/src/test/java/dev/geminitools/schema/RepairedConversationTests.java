package dev.geminitools.schema;

import java.util.stream.Stream;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Each kind of schema that Gemini refuses works through {@code ChatClient}, for a tool
 * and for an answer.
 */
class RepairedConversationTests extends AbstractGeminiTests {

	static Stream<Arguments> refusedSchemas() {
		return Stream.of(Arguments.of("{'properties':{'a':{}},'required':['a','ghost']}", "{'a':1}"),
				Arguments.of("{'properties':{'a':{},'b':{}},'oneOf':[{'required':['a']},{'required':['b']}]}",
						"{'a':1}"),
				property("{'minimum':0,'exclusiveMinimum':true}", "1"),
				property("{'items':[{'type':'string'}],'additionalItems':{'type':'integer'}}", "['x',1]"),
				Arguments.of("{'type':'object','additionalProperties':{'$ref':'#'}}", "{'a':{'b':{}}}"),
				Arguments.of("{'properties':{'a':{'type':['array','null'],'items':{'$ref':'#'}}},'required':['a']}",
						"{'a':[{'a':null}]}"),
				Arguments.of(
						"{'$ref':'#/$defs/A','$defs':{'A':{'properties':{'b':{'$ref':'#/$defs/B'}},'required':['b']},"
								+ "'B':{'properties':{'a':{'$ref':'#/$defs/A'}},'required':['a']}}}",
						"{'b':{'a':null}}"),
				Arguments.of("{'properties':{'a':{'items':[{'type':'string'}]},'b':{'$ref':'#/properties/a/items/0'}}}",
						"{'b':'x'}"),
				property("{'$ref':'#/$defs/nothing'}", "1"),
				property("{'oneOf':[{'$ref':'other.json'},{'type':'integer'}]}", "1"), property("{'type':'any'}", "1"),
				property("'string'", "'x'"),
				property("{'properties':{'a':".repeat(16) + "{}" + "}}".repeat(16),
						"{'a':".repeat(16) + "1" + "}".repeat(16)),
				property("{'items':".repeat(32) + "{}" + "}".repeat(32), "[[]]"));
	}

	private static Arguments property(String schema, String value) {
		return Arguments.of("{'properties':{'a':" + schema + "}}", "{'a':" + value + "}");
	}

	@ParameterizedTest
	@MethodSource("refusedSchemas")
	void validValueArrivesAsItWasSent(String schema, String value) {
		try (StrictGemini strict = new StrictGemini()) {
			assertThat(strict.objectionToOutput(text(schema))).startsWith("400 ");
		}
		RecordingTool tool = RecordingTool.of("run", text(schema));
		this.gemini.enqueue(Reply.call("run", text(value)), Reply.text(text(value)));
		String answer = ask(model().maxCorrections(0)).tools(tool)
			.options(GoogleGenAiChatOptions.builder().model(GEMINI_3).outputSchema(text(schema)))
			.call()
			.content();
		assertThat(tool.inputs()).containsExactly(answer).containsExactly(text(value));
		assertThat(sent("/tools/0/functionDeclarations/0/parametersJsonSchema/type").asString()).isEqualTo("object");
		assertThat(sent("/generationConfig/responseJsonSchema")).isNotEqualTo(json(schema))
			.isEqualTo(Json.MAPPER.readTree(new GeminiSchemaPostProcessor().processOutputSchema(text(schema)).json()));
	}

}
