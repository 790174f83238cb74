package dev.geminitools.test;

import org.junit.jupiter.api.Test;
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
