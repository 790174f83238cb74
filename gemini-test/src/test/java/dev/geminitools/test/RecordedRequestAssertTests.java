package dev.geminitools.test;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class RecordedRequestAssertTests {

	private final RecordedRequest request = Requests.of("m", """
			{'tools':[{'googleSearch':{}},{'functionDeclarations':[
			{'name':'weather','parametersJsonSchema':{'type':'object','properties':{}}},
			{'name':'book','parametersJsonSchema':{'type':'object','title':'100%s'}}]}],
			'contents':[{'parts':[{'functionResponse':{'name':'book','response':{'error':'Not run. No date.'}}},
			{'functionResponse':{'name':'weather','response':{'result':21}}},
			{'functionResponse':{'name':'weather','response':{'error':'No such city'}}}]}]}""");

	@Test
	void listsTheToolsOffered() {
		assertThat(this.request).offeredTools().containsExactly("weather", "book");
	}

	@Test
	void refusedCallDidNotRunButFailedOneDid() {
		assertThat(this.request).toolsThatRan().containsExactly("weather", "weather");
	}

	@Test
	void failedRunIsToldFromOneThatSucceeded() {
		RecordedRequest results = Requests.of("m", """
				{'contents':[{'parts':[{'functionResponse':{'name':'refused','response':{'error':'Not run. No date.'}}},
				{'functionResponse':{'name':'threw','response':{'error':'No such city'}}},
				{'functionResponse':{'name':'detailed','response':{'error':{'code':7}}}},
				{'functionResponse':{'name':'nested','response':{'result':{'error':'data'}}}},
				{'functionResponse':{'name':'clean','response':{'error':null}}}]}]}""");
		assertThat(results).toolsThatFailed().containsExactly("threw", "detailed");
		assertThat(results).toolsThatSucceeded().containsExactly("nested", "clean");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			final_answer    | Gives the final answer to the user. Call it once | 'result':'Delivered.' | false
			final_answer    | Gives the final answer to the user. Call it once | 'error':'Not accepted, because' | false
			final_answer_1a | Gives the final answer to the user. Call it once | 'result':'Delivered.' | false
			final_answer    |                 | 'result':'Delivered.' | false
			final_answer    |                 | 'result':42           | true
			final_answer    | Grades the exam | 'result':'Delivered.' | true
			parcel          |                 | 'result':'Delivered.' | true
			""")
	void answerFunctionIsNoToolButAToolMayHaveItsName(String name, String description, String response, boolean ran) {
		String declaration = (description != null) ? "{'name':'%s','description':'%s'}".formatted(name, description)
				: "";
		RecordedRequest results = Requests.of("m", """
				{'tools':[{'functionDeclarations':[%s]}],
				'contents':[{'parts':[{'functionResponse':{'name':'%s','response':{%s}}}]}]}""".formatted(declaration,
				name, response));
		assertThat(results).toolsThatRan().isEqualTo(ran ? List.of(name) : List.of());
	}

	@Test
	void keyOrderIsNoChangeOfSchema() {
		assertThat(this.request)
			.changedSchemas(tool("weather", "{\"properties\":{},\"type\":\"object\"}"), tool("book", "{}"))
			.containsExactly("book");
	}

	@Test
	void comparingAToolThatWasNotOfferedFails() {
		assertThatExceptionOfType(AssertionError.class)
			.isThrownBy(() -> assertThat(this.request).changedSchemas(tool("hotels", "{}")).isEmpty())
			.withMessageContaining("hotels");
	}

	@Test
	void failurePrintsTheRequest() {
		assertThatExceptionOfType(AssertionError.class)
			.isThrownBy(() -> assertThat(this.request).toolsThatRan().contains("book"))
			.withMessageContainingAll("Tools that ran in POST /v1beta/models/m:generateContent", "Not run. No date.",
					"100%s");
	}

	private static ToolCallback tool(String name, String schema) {
		return FunctionToolCallback.builder(name, (String input) -> input)
			.inputType(String.class)
			.inputSchema(schema)
			.build();
	}

}
