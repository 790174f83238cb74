package dev.geminitools.internal.validation;

import java.util.List;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tests for what {@link ValueCheck} mends.
 */
class ValueCheckMendingTests extends AbstractValueCheckTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`',
			textBlock = """
							{type:'integer'} | '3' | 3
							{type:'integer'} | '123456789012345678901234567890' | 123456789012345678901234567890
							{type:'number'} | '0.10000000000000000000001' | 0.10000000000000000000001
							{type:'boolean'} | 'false' | false
							{enum:[1,2]} | '2' | 2
							{type:'integer',nullable:true} | '3' | 3
							{items:{type:'integer'},type:'array'} | '["1",2]' | [1,2]
							{prefixItems:[{type:'string'},{type:'integer'}]} | ['1','2'] | ['1',2]
							{additionalProperties:{type:'integer'}} | {'a/b':'1','0':'2'} | {'a/b':1,'0':2}
							{type:'object',properties:{n:{type:'integer'},s:{type:'string'}}} | '{"n":"3","s":null}' | {n:3}
							{type:'object',properties:{next:{$ref:'#/properties/v'},n:{type:'integer'}}} | {next:{next:'{"n":"1"}'}} | {next:{next:{n:1}}}
							{allOf:[{type:'integer'},{minimum:1}]} | '3' | 3
							{anyOf:[{type:'integer'},{type:'number'},{type:'null'}]} | '3' | 3
							{anyOf:[{type:'object',properties:{n:{type:'integer'}}},{type:'null'}]} | '{"n":"3"}' | {n:3}
							{oneOf:[{properties:{k:{const:'a'},n:{type:'integer'}}},{properties:{k:{const:'b'},n:{type:'string'}}}]} | {k:'a',n:'3'} | {k:'a',n:3}
							{anyOf:[{properties:{a:{type:'integer'},b:{type:'integer'}}},{properties:{a:{type:'integer'}}}]} | {a:'1',b:'2'} | {a:1,b:'2'}
							{properties:{k:{type:'integer'}},if:{properties:{k:{const:1}}},else:{properties:{n:{type:'integer'}}}} | {k:'1',n:'3'} | {k:1,n:'3'}
							{properties:{a:{type:'string'},b:{type:['string','null']},c:{enum:['x']}}} | {a:null,b:null,c:null} | {b:null}
							{items:{properties:{a:{anyOf:[{type:'string'},{type:'integer'}]}}}} | [{a:null},{a:1}] | [{},{a:1}]
							{oneOf:[{properties:{a:{}},additionalProperties:false},{properties:{b:{}},additionalProperties:false,required:['b','c']}],properties:{c:{}}} | {a:1,b:null} | {a:1}
							{properties:{a:{type:'string'},b:{}},oneOf:[{required:['a']},{required:['b']}]} | {a:null,b:1} | {b:1}
					{allOf:[{properties:{a:{},n:{type:'integer'}}}],unevaluatedProperties:false} | {a:null,n:'1'} | {a:null,n:1}
							""")
	void slipWithOneReadingIsMendedInACopy(String schema, String sent, String expected) {
		JsonNode value = json("{v:" + sent + "}");
		ValueCheck.Result result = arguments("{properties:{v:" + schema + "}}").check(value);
		assertThat(result.violations()).isEmpty();
		assertThat(result.value().toString()).isEqualTo(json("{v:" + expected + "}").toString());
		assertThat(value.toString()).isEqualTo(json("{v:" + sent + "}").toString());
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			{type:'integer'} | '3.5'
			{type:'integer'} | '3 rooms'
			{type:'integer'} | '007'
			{type:'integer'} | ''
			{type:'number'} | '1e99999999999'
			{type:'boolean'} | '1'
			{type:'string'} | 3
			{type:'array'} | '3'
			{type:['object','null']} | 'null'
			{type:'object'} | '{"a":1,"a":2}'
			{items:{type:'string'}} | [null]
			{additionalProperties:{type:'string'}} | {key:null}
			{properties:{a:{type:'string'}},required:['a']} | {a:null}
			{allOf:[{properties:{a:{type:'string'}}},{required:['a']}]} | {a:null}
			{anyOf:[{properties:{a:{type:'integer'}}},{properties:{b:{type:'integer'}}}]} | {a:'1',b:'2'}
			""")
	void anythingElseIsReportedAsItWasSent(String schema, String sent) {
		JsonNode value = json("{v:" + sent + "}");
		ValueCheck.Result result = arguments("{properties:{v:" + schema + "}}").check(value);
		assertThat(result.violations()).isNotEmpty().allMatch((line) -> line.startsWith("/v"));
		assertThat((Object) result.value()).isSameAs(value);
	}

	@Test
	void validValuesBesideAnInvalidOneStayAsTheyAre() {
		ValueCheck.Result result = arguments("""
				{properties:{id:{type:['string','integer']},any:{},n:{type:'integer'},bad:{type:'integer'}}}""")
			.check(json("{id:'3',any:'{}',n:'4',bad:'many'}"));
		assertThat((Object) result.value()).isEqualTo(json("{id:'3',any:'{}',n:4,bad:'many'}"));
		assertThat(result.violations()).containsExactly("/bad: must be an integer (got \"many\")");
	}

	@Test
	void argumentsSentAsOneStringAreParsed() {
		assertThat((Object) arguments("{type:'object'}").check(json("'{\"a\":1}'")).value()).isEqualTo(json("{a:1}"));
	}

	@Test
	void answerLosesAnOptionalNullButKeepsItsStrings() {
		ValueCheck.Result result = ValueCheck.forAnswer(json("{properties:{a:{type:'string'},n:{type:'integer'}}}"))
			.check(json("{a:null,n:'3'}"));
		assertThat((Object) result.value()).isEqualTo(json("{n:'3'}"));
		assertThat(result.violations()).containsExactly("/n: must be an integer (got \"3\")");
	}

	@Test
	void slipAtTheBottomOfARecursiveUnionIsMended() {
		ValueCheck check = arguments("""
				{oneOf:[{type:'integer'},
				{type:'object',properties:{op:{const:'neg'},of:{$ref:'#'}}},
				{type:'object',properties:{op:{const:'abs'},of:{$ref:'#'}}}]}""");
		String nested = "{op:'abs',of:".repeat(40) + "%s" + "}".repeat(40);
		assertThat(check.check(json(nested.formatted("'1'"))))
			.isEqualTo(new ValueCheck.Result(json(nested.formatted("1")), List.of()));
		assertThat(check.check(json(nested.formatted("'x'"))).violations()).singleElement()
			.asString()
			.endsWith("/of: must be an integer or an object (got \"x\")");
	}

	@Test
	void oneCheckServesManyThreads() {
		ValueCheck check = arguments("{properties:{n:{$ref:'#/$defs/n'}},$defs:{n:{anyOf:[{type:'integer'}]}}}");
		assertThat(IntStream.range(0, 2000)
			.parallel()
			.map((n) -> check.check(json("{n:'" + n + "'}")).value().path("n").intValue())
			.toArray()).isEqualTo(IntStream.range(0, 2000).toArray());
	}

}
