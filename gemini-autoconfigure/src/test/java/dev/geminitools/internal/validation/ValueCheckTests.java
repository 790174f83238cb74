package dev.geminitools.internal.validation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tests for how {@link ValueCheck} reads a schema.
 */
@ExtendWith(OutputCaptureExtension.class)
@Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
class ValueCheckTests extends AbstractValueCheckTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`',
			textBlock = """
					{minimum:1,exclusiveMinimum:true} | 2 | 1
					{maximum:1,exclusiveMaximum:false} | 1 | 2
					{items:[{minimum:1}],additionalItems:false} | [1] | [1,2]
					{$schema:'https://example.com/own-draft',prefixItems:[{minimum:1}]} | [1] | [0]
					{$schema:'http://json-schema.org/draft-07/schema#',$ref:'#/definitions/n',maximum:5,definitions:{n:{minimum:1}}} | 9 | 0
					{$ref:'#/$defs/n',maximum:5,$defs:{n:{minimum:1}}} | 5 | 9
					{$schema:'https://json-schema.org/draft/2019-09/schema',$recursiveAnchor:true,type:'array',items:{$recursiveRef:'#'}} | [[]] | [1]
					{$id:'urn:a',$ref:'#n',$defs:{n:{$anchor:'n',minimum:1}}} | 1 | 0
					{$ref:'#/$defs/List<a b>',$defs:{'List<a b>':{minimum:1}}} | 1 | 0
					{items:{$ref:'#/$defs/n',$defs:{n:{minimum:1}}}} | [1] | [0]
					{$ref:'https://json-schema.org/draft/2020-12/schema'} | {minLength:1} | {minLength:-1}
					{$ref:'#/$defs/100%',$defs:{'100%':{minimum:1}}} | 1 | 0
					{dependencies:{a:['b']}} | {a:1,b:1} | {a:1}
					{dependencies:{a:['b'],c:false},dependentRequired:{d:['b']}} | {a:1,b:1} | {a:1}
					{$schema:'http://json-schema.org/draft-07/schema#',prefixItems:[{}],items:false,maxItems:1} | [1] | [1,2]
					{properties:{a:{}},additionalProperties:false} | {a:1} | {'#a':1}
					{$ref:'http://json-schema.org/draft-07/schema#'} | {minimum:1e999999999} | {type:1}
					{type:'STRING',format:'date'} | 'soon' | 1
					{type:'string',enum:['a'],nullable:true} | null | 'b'
					{oneOf:[{type:'string',nullable:true},{type:'integer',nullable:true}]} | null | true
					{pattern:'^\\\\s[[&]\\\\p{Letter}[^]$'} | '\\u00a0[é\\n' | 'a[é.'
					""")
	void schemaIsReadInItsOwnSpelling(String schema, String valid, String invalid) {
		assertTellsApart(arguments(schema), valid, invalid);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			{type:'integer',minimum:0} | 1e999999999 | -1e999999999
			{type:'integer'} | 1.0 | 1e-999999999
			{type:'integer',maximum:9007199254740992} | 9007199254740992 | 9007199254740993
			{multipleOf:3} | 3e999999999 | 1e999999999
			{multipleOf:1e-999999999} | 7 | 1e-1000000000
			{multipleOf:2} | 9007199254740994 | 9007199254740993
			{enum:[1e999999999,{a:1}]} | {a:1.0} | 100e2147483647
			{uniqueItems:true} | [1e999999999,2e999999999] | [10e999999998,1e999999999]
			{maxLength:1e999999999,minLength:1} | 'a' | ''
			""")
	void numbersAreExactWhateverTheirSize(String schema, String valid, String invalid) {
		assertTellsApart(arguments(schema), valid, invalid);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`',
			textBlock = """
					{properties:{a:{}},required:['a','ghost']} | {a:1} | {}
					{anyOf:[{properties:{a:{}},required:['a','ghost']},{type:'null'}]} | {a:1} | {}
					{properties:{ghost:{},o:{properties:{a:{}},required:['a','ghost']}}} | {o:{a:1}} | {o:{}}
					{allOf:[{$ref:'#/$defs/p'},{oneOf:[{required:['a']},{required:['b']}]}],$defs:{p:{properties:{a:{},b:{}}}}} | {b:1} | {}
					{properties:{o:{properties:{a:{}}}},allOf:[{properties:{o:{required:['a']}}}]} | {o:{a:1}} | {o:{}}
					{properties:{x:{$ref:'#/$defs/r'},y:{$ref:'#/$defs/r',properties:{a:{}}}},$defs:{r:{required:['a']}}} | {x:{a:1}} | {y:{}}
					{oneOf:[{required:['a']},{required:['b']}]} | {a:1} | {a:1,b:2}
					{anyOf:[{required:['a']},{required:['b']}]} | {b:1} | {}
					{not:{properties:{a:{}},required:['a','ghost']}} | {a:1} | {a:1,ghost:1}
					{not:{required:['ghost']}} | {} | {ghost:1}
					{if:{required:['ghost']},then:false} | {} | {ghost:1}
					{allOf:[{properties:{a:{}},required:['ghost']}],unevaluatedProperties:false} | {a:1} | {a:1,b:2}
					""")
	void requiredNameCountsOnlyWhereItIsDeclared(String schema, String valid, String invalid) {
		assertTellsApart(arguments(schema), valid, invalid);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{type:'any'}", "{type:['integer','date']}", "'string'", "['a']", "null",
			"{required:true}", "{enum:'a'}", "{anyOf:[]}", "{allOf:{}}", "{properties:[]}", "{minimum:'1'}",
			"{minLength:-1}", "{multipleOf:0}", "{pattern:'(?P<a>'}", "{$ref:7}", "{$ref:'#/$defs/gone'}",
			"{$ref:'#/%'}", "{$ref:'other schema.json'}", "{$ref:'classpath:draft-07/schema'}", "{$ref:'#/$defs/part'}",
			"{anyOf:[{not:{$ref:'#/$defs/part'}}]}", "{patternProperties:{'(':{}},additionalProperties:false}" })
	void unusablePartIsLoggedOnceAndRejectsNothingWhereverItStands(String part, CapturedOutput output) {
		ValueCheck check = arguments("""
				{$defs:{part:%s},properties:{
				plain:{$ref:'#/$defs/part'},
				not:{not:{$ref:'#/$defs/part'}},
				oneOf:{oneOf:[{$ref:'#/$defs/part'},{type:'object'}]},
				then:{if:{$ref:'#/$defs/part'},then:false},
				else:{if:{$ref:'#/$defs/part'},else:false},
				contains:{contains:{$ref:'#/$defs/part'},minContains:0,maxContains:0},
				closed:{$ref:'#/$defs/part',unevaluatedProperties:false},
				n:{maximum:9}}}""".formatted(part));
		assertTellsApart(check, "{plain:{a:1},not:{},oneOf:{},then:{},else:{},contains:[{}],closed:{a:1}}", "{n:10}");
		assertThat(output.getAll()).containsOnlyOnce("tool 'book'").contains("cannot be used: #/$defs/part");
	}

	@Test
	void rulesBesideAnUnusablePartStillHold() {
		assertTellsApart(arguments("{type:'any',maximum:9}"), "9", "10");
		assertTellsApart(arguments("{oneOf:[{type:'string',pattern:'('},{type:'null'}]}"), "'a'", "1");
		assertTellsApart(arguments("{if:{type:'string',pattern:'('},else:{minimum:1}}"), "'a'", "0");
		assertTellsApart(arguments("{properties:{a:'string'},required:['a']}"), "{a:1}", "{}");
	}

	@Test
	void soundSchemaLogsNothing(CapturedOutput output) {
		assertTellsApart(arguments("{'x-order':1,type:'string',nullable:true,format:'odd'}"), "'a'", "1");
		assertThat(output.getAll()).doesNotContain("WARN");
	}

	@Test
	void referencedFileIsNotRead(@TempDir Path folder) throws IOException {
		Path file = Files.writeString(folder.resolve("nothing.json"), "false");
		assertPassesUntouched(arguments("{$ref:'" + file.toUri() + "'}"), json("1"));
	}

	@ParameterizedTest
	@CsvSource({ "allOf,", "anyOf,", "allOf, 'unevaluatedProperties:{},'", "anyOf, 'unevaluatedProperties:{},'" })
	void referencesThatDoubleAtEachStepAreStillChecked(String keyword, String sibling) {
		ValueCheck check = arguments(chain(60, "{" + keyword + ":[{$ref:'#/$defs/%1$d'},{$ref:'#/$defs/%1$d'}]}",
				(sibling != null) ? sibling : ""));
		assertTellsApart(check, "{n:1}", "{n:'many'}");
		assertThat(check.check(json("{n:'1'}"))).isEqualTo(new ValueCheck.Result(json("{n:1}"), List.of()));
	}

	@Test
	void patternsShareTheBudgetOfTheValue() {
		ValueCheck check = arguments("{items:{pattern:'(?=a)a*c|b'}}");
		String text = "'" + "a".repeat(900) + "b'";
		assertPassesUntouched(check, json("[" + text + "]"));
		assertThat(check.check(json("[" + (text + ",").repeat(1000) + text + "]")).violations())
			.containsExactly("top level: is too long to check");
	}

	@Test
	void chainOfBareReferencesIsCheckedWhateverItsLength() {
		assertTellsApart(arguments(chain(20_000, "{$ref:'#/$defs/%d'}", "")), "{n:1}", "{n:'many'}");
	}

	@Test
	void chainPastTheDepthLimitRefusesTheValue(CapturedOutput output) {
		ValueCheck check = arguments(chain(20_000, "{type:'object',$ref:'#/$defs/%d'}", ""));
		assertThat(check.check(json("{n:1}")).violations()).containsExactly("top level: is too deep to check");
		assertThat(check.check(json("{n:2}")).violations()).containsExactly("top level: is too deep to check");
		assertThat(output.getAll()).containsOnlyOnce("too deep to check");
	}

	@Test
	void onlyThePropertiesOnAnEndlessLoopBecomeOptional(CapturedOutput output) {
		ValueCheck check = arguments(
				"""
						{type:'object',properties:{team:{$ref:'#/$defs/team'}},required:['team'],$defs:{
						team:{type:'object',properties:{lead:{$ref:'#/$defs/person'},site:{$ref:'#/$defs/site'}},required:['lead','site']},
						person:{type:'object',properties:{team:{allOf:[{$ref:'#/$defs/team'}]},age:{maximum:99}},required:['team','age']},
						site:{type:'object',properties:{within:{$ref:'#/$defs/site'}},required:['within']}}}""");
		for (String invalid : List.of("{}", "{team:{}}", "{team:{site:{},lead:{}}}", "{team:{site:{within:1}}}")) {
			assertTellsApart(check, "{team:{site:{},lead:{age:1,team:{site:{}}}}}", invalid);
		}
		assertThat(output.getAll()).containsOnlyOnce("tool 'book'").contains("'lead'", "'within'", "'team' optional");
	}

	@ParameterizedTest
	@ValueSource(strings = { "type:['object','null']", "type:'object',nullable:true", "title:'Any'" })
	void loopThatCanEndStaysRequired(String type) {
		assertTellsApart(arguments("{" + type + ",properties:{next:{$ref:'#'}},required:['next']}"), "{next:null}",
				"{}");
	}

	@Test
	void requiredNamesOfAVeryLargeUnionAreChecked() {
		ValueCheck check = arguments(
				union(40_000, (index) -> "{properties:{p%1$d:{}},required:['p%1$d','ghost']}".formatted(index)));
		assertTellsApart(check, "{p39999:1}", "{}");
	}

	@Test
	void branchesOfAVeryLargeUnionAreComparedOnlyWhereTheyMendDifferently() {
		ValueCheck check = arguments(
				union(50_000, (index) -> "{properties:{" + ((index < 49_999) ? "a" : "b") + ":{type:'integer'}}}"));
		assertTellsApart(check, "{a:1,b:'1'}", "{a:'1',b:'1'}");
	}

	private static String union(int size, IntFunction<String> branch) {
		return IntStream.range(0, size).mapToObj(branch).collect(Collectors.joining(",", "{anyOf:[", "]}"));
	}

	private static String chain(int length, String link, String sibling) {
		return IntStream.range(0, length)
			.mapToObj((index) -> "'" + index + "':" + link.formatted(index + 1))
			.collect(Collectors.joining(",", "{" + sibling + "$ref:'#/$defs/0',$defs:{",
					",'" + length + "':{properties:{n:{type:'integer'}}}}}"));
	}

	private static void assertTellsApart(ValueCheck check, String valid, String invalid) {
		assertPassesUntouched(check, json(valid));
		assertThat(check.check(json(invalid)).violations()).isNotEmpty()
			.noneMatch((line) -> line.endsWith(" to check"));
	}

}
