package dev.geminitools.test;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

class RequestRulesTests {

	@ParameterizedTest
	@ValueSource(strings = { "", "3d", "a b", "天气", "-a" })
	void badFunctionNameIsRefused(String name) {
		assertThat(declaring(Stream.of(name))).contains("Invalid function name");
	}

	@Test
	void namesAreLimitedInLengthAndNumberAndAreUnique() {
		assertThat(declaring(Stream.of("_a.b:c-1", "a".repeat(64)))).isNull();
		assertThat(declaring(Stream.of("a".repeat(65)))).contains("Invalid function name");
		assertThat(declaring(Stream.of("a", "a"))).isEqualTo("Duplicate function declaration found: a");
		assertThat(declaring(IntStream.range(0, 512).mapToObj((i) -> "f" + i))).isNull();
		assertThat(declaring(IntStream.range(0, 513).mapToObj((i) -> "f" + i))).contains("At most 512");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			gemini-3-flash-preview  | functions googleSearch           | Please enable tool_config
			gemini-4-neon           | functions googleSearch           | Please enable tool_config
			our-tuned-model         | functions googleSearch           | Please enable tool_config
			gemini-flash-latest     | functions googleSearch flag json |
			gemini-3.5-flash        | googleSearch json                |
			vertex/gemini-3.5-flash | functions googleSearch           |
			vertex/gemini-3.5-flash | functions googleSearch flag      | Unknown name "includeServerSide
			gemini-3.5-flash        | functions googleSearch flag AUTO | AUTO is not supported
			gemini-3.5-flash        | functions googleSearch flag ANY  |
			gemini-3.5-flash        | googleSearch flag AUTO           |
			gemini-3.5-flash        | functions json ANY               | Forced function calling
			gemini-3.5-flash        | AUTO                             | without function_declarations
			gemini-3.5-flash        | googleSearch ANY                 | without function_declarations
			gemini-2.5-flash        | functions json                   | Function calling with a response mime type
			vertex/gemini-2.5-flash | functions json                   |
			gemini-2.0-flash        | googleSearch json                | Tool use with a response mime type
			vertex/gemini-2.5-flash | googleSearch json                | controlled generation is not supported
			gemini-2.5-flash        | functions googleSearch           | Tool use with function calling
			vertex/gemini-2.5-flash | functions googleSearch           | Multiple tools are supported only
			gemini-2.5-flash        | functions googleSearch flag      | context circulation is not enabled
			vertex/gemini-3.5-flash | fileSearch                       | Unknown name "fileSearch"
			vertex/gemini-3.5-flash | retrieval                        |
			gemini-3.5-flash        | retrieval                        | Unknown name "retrieval"
			gemini-3.5-flash        | fileSearch googleSearch          | cannot be combined
			gemini-3.5-flash        | fileSearch urlContext            | cannot be combined
			gemini-3.5-flash        | googleMaps urlContext            | cannot be combined
			gemini-3.5-flash        | googleSearch urlContext          |
			gemini-3-pro-image      | functions                        | Function calling is not enabled
			gemini-3-pro-image      | googleSearch                     |
			gemini-nano-banana-2    | functions                        | Function calling is not enabled
			gemma-3-27b-it          | functions                        | Function calling is not enabled
			gemma-4-31b-it          | functions                        |
			gemini-3.5-flash        | cache                            |
			gemini-3.5-flash        | cache functions                  | CachedContent can not be used
			gemini-3.5-flash        | cache system                     | CachedContent can not be used
			gemini-3.5-flash        | cache flag                       | CachedContent can not be used
			""")
	void combinationDependsOnModelAndBackend(String model, String features, String message) {
		ObjectNode body = (ObjectNode) Requests.of(model, "{'contents':[" + Requests.HELLO + "]}").body();
		for (String feature : features.split(" ")) {
			switch (feature) {
				case "functions" ->
					body.withArray("/tools").addObject().putArray("functionDeclarations").addObject().put("name", "f");
				case "flag" -> body.withObject("/toolConfig").put("includeServerSideToolInvocations", true);
				case "AUTO", "ANY" -> body.withObject("/toolConfig/functionCallingConfig").put("mode", feature);
				case "json" -> body.withObject("/generationConfig").put("responseMimeType", "application/json");
				case "cache" -> body.put("cachedContent", "cachedContents/1");
				case "system" -> body.withArray("/systemInstruction/parts").addObject().put("text", "Be brief");
				default -> body.withArray("/tools").addObject().putObject(feature);
			}
		}
		Requests.assertOutcome(Requests.of(model, body.toString()), message);
		String snakeCase = Pattern.compile("\"\\w+\":")
			.matcher(body.toString())
			.replaceAll((key) -> Json.snakeCase(key.group()));
		assertThat(Requests.of(model, snakeCase).rejection() != null).isEqualTo(message != null);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`',
			textBlock = """
					'tools':[{'googleSearch':{},'functionDeclarations':[{'name':'f'}]}] | must be separate tools
					'toolConfig':{'functionCallingConfig':{'includeServerSideToolInvocations':true}} | at 'tool_config.function_calling_config'
					'toolConfig':{'functionCallingConfig':{'allowedFunctionNames':['f']}} | not among the function_declarations
					'generationConfig':{'responseJsonSchema':{}} | response_mime_type
					'generationConfig':{'responseMimeType':'application/json','responseSchema':{'oneOf':[]}} | Unknown name "oneOf"
					'tools':[{'functionDeclarations':[{'name':'f','parameters':{},'parametersJsonSchema':{}}]}] | mutually exclusive
					'systemInstruction':[] | cannot start list
					'systemInstruction':{'parts':[]} | parts must not be empty
					'tools':[ | Invalid JSON payload
					""")
	void misplacedFieldIsRefused(String fields, String message) {
		Requests.assertOutcome(Requests.withFields("m", fields), message);
	}

	@ParameterizedTest
	@ValueSource(strings = { "null", "1", "true", "\"%\"", "[]", "[null]", "{}", "{\"a\":null}", "1e999" })
	void anyValueInAnyPlaceGetsAVerdict(String value) {
		JsonNode body = Requests
			.of("m", """
					{'contents':[{'role':'model','parts':[{'functionCall':{'name':'f','id':'1'},'thoughtSignature':'AA=='}]},
					{'parts':[{'functionResponse':{'name':'f','id':'1','response':{},'parts':[]}}]}],
					'toolConfig':{'includeServerSideToolInvocations':false,'functionCallingConfig':{'mode':'NONE','allowedFunctionNames':['f']}},
					'generationConfig':{'responseMimeType':'application/json','responseSchema':{'type':'OBJECT','required':['a'],
					'properties':{'a':{'items':{},'anyOf':[{}]}}}},
					'tools':[{'functionDeclarations':[{'name':'f','parametersJsonSchema':{'type':['object'],'$id':'x','required':['a'],
					'anyOf':[{'$anchor':'y'}],'properties':{'a':{'type':'array','minItems':0,'items':{'$ref':'#'}}}}}]}]}""")
			.body();
		assertThat(Requests.of("m", body.toString()).rejection()).isNull();
		replaceEachNode(body, Json.MAPPER.readTree(value),
				() -> assertThatNoException().as(body::toString).isThrownBy(() -> Requests.of("m", body.toString())));
	}

	private static void replaceEachNode(JsonNode parent, JsonNode value, Runnable check) {
		if (parent instanceof ObjectNode object) {
			for (String name : List.copyOf(object.propertyNames())) {
				JsonNode original = object.replace(name, value);
				check.run();
				object.set(name, original);
			}
		}
		if (parent instanceof ArrayNode array) {
			array.add(value);
			check.run();
			array.remove(array.size() - 1);
		}
		parent.forEach((child) -> replaceEachNode(child, value, check));
	}

	private static String declaring(Stream<String> names) {
		return Requests.declaring("m", names.map((name) -> "{'name':'" + name + "'}").collect(Collectors.joining(",")))
			.rejection();
	}

}
