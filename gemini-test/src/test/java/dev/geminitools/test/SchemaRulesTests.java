package dev.geminitools.test;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class SchemaRulesTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			gemini-3.8-flash | 480 |
			gemini-3.8-flash | 481 | Request contains an invalid argument.
			gemini-2.5-flash | 481 |
			""")
	void maxItemsAreABudgetOfTheWholeSchema(String model, int each, String message) {
		String list = "{'type':'array','maxItems':" + each + "}";
		String schema = "{'type':'object','properties':{'a':" + list + ",'b':" + list + "}}";
		Requests.assertOutcome(Requests.declaring(model, "{'name':'a','parametersJsonSchema':" + schema + "}"),
				message);
		Requests.assertOutcome(Requests.withFields(model,
				"'generationConfig':{'responseMimeType':'application/json','responseJsonSchema':" + schema + "}"),
				message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			{'properties':{},'required':['x']} | schema at top-level requires unspecified property 'x'
			{'properties':{'a':{'items':{'required':['x']}}}} | schema at properties.a.items requires unspecified
			{'properties':{'a':{}},'oneOf':[{'required':['a']}]} | schema at oneOf.0 requires unspecified
			{'not':{'required':['a']}} | requires unspecified
			{'properties':{'default':{'required':['a']}}} | requires unspecified
			{'properties':{'a':{'exclusiveMinimum':false}}} | must be a number
			{'properties':{'a':{'exclusiveMaximum':true}}} | must be a number
			{'properties':{'a':{'items':[{}]}}} | schema at properties.a.items must be a boolean or an object
			'{}' | schema at top-level must be a boolean or an object
			{'properties':{'a':'string'}} | must be a boolean or an object
			{'properties':{'a':{'type':'any'}}} | unknown type
			{'properties':{'a':{'$ref':'#'}},'required':['a']} | ref loop
			{'additionalProperties':{'$ref':'#'}} | ref loop
			{'properties':{'a':{'anyOf':[{'$ref':'#'},{'type':'null'}]}},'required':['a']} | ref loop
			{'$defs':{'a':{'type':['array','null'],'items':{'$ref':'#/$defs/a'}}}} | ref loop
			{'$defs':{'a':{'type':'array','minItems':1,'items':{'$ref':'#/$defs/a'}}}} | ref loop
			{'$defs':{'a':{'items':{'$ref':'#/$defs/a'}}}} | ref loop
			{'$defs':{'a':{'type':'array','prefixItems':[{'$ref':'#/$defs/a'}]}}} | ref loop
			{'$defs':{'a':{'$ref':'#/$defs/b'},'b':{'allOf':[{'$ref':'#/$defs/a'}]}}} | ref loop
			{'$defs':{'a':{'$anchor':'x','not':{'$ref':'#x'}}}} | ref loop
			{'properties':{'a':{'$ref':'#'},'b':{'$ref':'#'}},'required':['b']} | ref loop
			{'properties':{'a':{'$ref':'#/$defs/gone'}}} | reference to undefined schema at properties.a
			{'properties':{'a':{'$ref':'https://example.com/a.json'}}} | undefined schema
			{'properties':{'a':{'$ref':'#/$defs/b','$defs':{'b':{}}}}} | undefined schema
			{'properties':{'a':{},'b':{'$ref':'#/properties/a'}}} | undefined schema
			{'$defs':{'a':{'not':{}}},'properties':{'b':{'$ref':'#/$defs/a/not'}}} | undefined schema
			{'properties':{'a':{'$ref':'#nowhere'}}} | undefined schema
			""")
	void brokenSchemaIsRefusedInBothFields(String schema, String message) {
		assertThat(asParameters(schema)).contains(message, "tools[0].function_declarations[0]");
		assertThat(asResponse(schema)).contains(message, "response_json_schema");
	}

	@ParameterizedTest
	@ValueSource(
			strings = { "{}", "{'type':'object','properties':{},'required':[]}", "{'properties':{'a':{'$ref':'#'}}}",
					"{'properties':{'a':{'type':'array','minItems':0,'items':{'$ref':'#'}}},'required':['a']}",
					"{'$defs':{'a':{'anyOf':[{'type':'null'},{'type':'array','items':{'$ref':'#/$defs/a'}}]}}}",
					"{'$ref':'#/definitions/a','title':'A','definitions':{'a':true}}",
					"{'$defs':{'a b/c+':{}},'allOf':[{'$ref':'#/$defs/a%20b~1c+'},{'$ref':'#/$defs/a b~1c+'}]}",
					"{'$defs':{'a':{'$anchor':'x'}},'allOf':[{'$ref':'#x'}]}",
					"{'properties':{'required':{'const':{'required':['x'],'$ref':'gone'},'default':{'items':[1]}}}}",
					"{'properties':{'a':{'type':['STRING','null'],'enum':[],'exclusiveMinimum':0.5,'x-any':1}}}",
					"{'properties':{'a':{'prefixItems':[true,{}],'items':false}},'dependencies':{'a':['b']}}" })
	void soundSchemaIsAcceptedInBothFields(String schema) {
		assertThat(asParameters(schema)).isNull();
		assertThat(asResponse(schema)).isNull();
	}

	@Test
	void onlyAToolsRootMustBeAnObject() {
		assertThat(asParameters("{'type':'array'}")).contains("should be of type OBJECT");
		assertThat(asResponse("{'type':'array'}")).isNull();
	}

	@Test
	void fifteenPropertiesLevelsAreTheLimit() {
		assertThat(asParameters(nest("{'properties':{'a':", "{'enum':[1]}", "}}", 15))).isNull();
		assertThat(asParameters(nest("{'properties':{'a':", "true", "}}", 16))).contains("A FunctionDeclaration");
		assertThat(asResponse(nest("{'properties':{'a':", "{}", "}}", 16))).contains("A schema in GenerationConfig");
	}

	@Test
	void thirtyTwoJsonLevelsAreTheLimit() {
		assertThat(asResponse(nest("{'items':", "{}", "}", 31))).isNull();
		assertThat(asResponse(nest("{'items':", "{}", "}", 32))).contains("nesting depth");
	}

	@Test
	void loopIsFoundAtTheEndOfALongChain() {
		String chain = IntStream.range(0, 20_000)
			.mapToObj((i) -> "'d" + i + "':{'$ref':'#/$defs/d" + (i + 1) + "'}")
			.collect(Collectors.joining(","));
		assertThat(asParameters("{'$defs':{" + chain + ",'d20000':{}}}")).isNull();
		assertThat(asParameters("{'$defs':{" + chain + ",'d20000':{'$ref':'#/$defs/d0'}}}")).contains("ref loop");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`',
			textBlock = """
					m        | {'type':'OBJECT','properties':{'a-b':{'type':'ARRAY','max_items':2,'items':{'const':1}}}} | Unknown name "const"
					m        | {'type':'OBJECT','additionalProperties':false} | Unknown name "additionalProperties"
					vertex/m | {'type':'OBJECT','additionalProperties':false} |
					vertex/m | {'type':'OBJECT','$defs':{}} | Unknown name "$defs"
					m        | {'type':'OBJECT','properties':{'a-b':{'anyOf':[{'type':'STRING','maxLength':1}]}}} |
					vertex/m | {'type':'OBJECT','properties':{'a-b':{'type':'STRING'}}} | Invalid parameter name
					vertex/m | {'type':'OBJECT','properties':{'a':{}}} | didn't specify the schema type
					m        | {'type':['OBJECT','NULL']} | cannot start list
					m        | {'type':'STRING'} | should be of type OBJECT
					m        | {'type':'OBJECT','required':['a']} | is not defined
					""")
	void legacyParametersTakeOnlyTheirSubset(String model, String schema, String message) {
		Requests.assertOutcome(Requests.declaring(model, "{'name':'f','parameters':" + schema + "}"), message);
	}

	private static String nest(String open, String core, String close, int levels) {
		return open.repeat(levels) + core + close.repeat(levels);
	}

	private static String asParameters(String schema) {
		return Requests.declaring("m", "{'name':'f','parameters_json_schema':" + schema + "}").rejection();
	}

	private static String asResponse(String schema) {
		return Requests
			.withFields("m",
					"'generationConfig':{'responseMimeType':'application/json','responseJsonSchema':" + schema + "}")
			.rejection();
	}

}
