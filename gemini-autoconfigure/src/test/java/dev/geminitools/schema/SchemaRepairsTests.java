package dev.geminitools.schema;

import java.nio.charset.StandardCharsets;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import dev.geminitools.internal.schema.SchemaText;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

class SchemaRepairsTests {

	private static final String DRAFT_4 = "'$schema':'http://json-schema.org/draft-04/schema#'";

	private static final String DRAFT_7 = "'$schema':'http://json-schema.org/draft-07/schema#'";

	private static final String DRAFT_2020 = "'$schema':'https://json-schema.org/draft/2020-12/schema'";

	private final GeminiSchemaPostProcessor processor = new GeminiSchemaPostProcessor();

	@ParameterizedTest
	@ValueSource(strings = {
			"{'z':1,'const':null,'enum':[1,2.50,null],'maximum':12345678901234567890.123456789012345678900}",
			"{'default':{'required':['x'],'$ref':'nowhere'},'const':{'items':[1]},'examples':[{'type':'any'}]}",
			"{'dependentRequired':{'required':['x']},'dependencies':{'a':['b']},'nullable':true}",
			"{'properties':{'next':{'$ref':'#','description':'D'}}}",
			"{'properties':{'kids':{'anyOf':[{'type':'array','minItems':0,'items':{'$ref':'#'}}]}},'required':['kids']}",
			"{'$ref':'#/definitions/a~1b%20c~0','definitions':{'a/b c~':{}}}",
			"{'$ref':'#/$defs/a+b','$defs':{'a+b':true}}",
			"{'$id':'order','items':{'$ref':'#n'},'not':{'$anchor':'n'}}",
			"{'$dynamicRef':'#n','not':{'$dynamicAnchor':'n'}}",
			"{" + DRAFT_7 + ",'$ref':'#/definitions/A','minimum':1,'definitions':{'A':{}}}", "true" })
	void acceptedSchemaIsUnchanged(String schema) {
		assertThat(output(schema)).isEqualTo(new ProcessedSchema(json(schema), List.of()));
	}

	@Test
	void undeclaredRequiredNameIsRemovedAndReportedWithItsPointer() {
		ProcessedSchema result = assertRepaired("{'properties':{'a/b':{'properties':{'x':{}},'required':['x','y']}}}",
				"{'properties':{'a/b':{'properties':{'x':{}},'required':['x']}}}");
		assertThat(result.repairs()).containsExactly(new SchemaRepair("undeclared-required", "/properties/a~1b",
				"Removed 'y' from 'required': no such property is declared", true));
	}

	@Test
	void propertyNamedLikeADataKeywordIsRepaired() {
		assertRepaired("{'properties':{'default':{'required':['x']},'enum':{'type':'any'}}}",
				"{'properties':{'default':{},'enum':{}}}");
	}

	@ParameterizedTest
	@ValueSource(strings = { "'oneOf':[%s,{'type':'null'}]", "'not':%s", "'if':%s", "'then':%s",
			"'dependentSchemas':{'b':%s}", "'$ref':'#/$defs/A','$defs':{'A':%s}" })
	void branchDeclaresWhatItRequires(String holder) {
		String schema = "{'properties':{'a':{'type':'string'}}," + holder + "}";
		assertThat(assertRepaired(schema.formatted("{'required':['a']}"),
				schema.formatted("{'required':['a'],'properties':{'a':{}}}"))
			.loosened()).isFalse();
	}

	@Test
	void parentDeclaresWhatItRequiresOfABranch() {
		assertRepaired("{'allOf':[{'properties':{'a':{}}}],'required':['a','b']}",
				"{'allOf':[{'properties':{'a':{}}}],'required':['a'],'properties':{'a':{}}}");
	}

	@Test
	void memberDeclaresWhatItRequiresOfItsNamesake() {
		String schema = "{'properties':{'o':{'properties':{'a':{}}}},'allOf':[{'properties':{'o':{'required':['a']%s}}}]}";
		assertThat(assertRepaired(schema.formatted(""), schema.formatted(",'properties':{'a':{}}")).loosened())
			.isFalse();
	}

	@Test
	void booleanBoundsBecomeNumbers() {
		assertRepaired("{" + DRAFT_4
				+ ",'id':'n','minimum':0.10,'exclusiveMinimum':true,'maximum':9,'exclusiveMaximum':false,'const':1}",
				"{" + DRAFT_2020 + ",'exclusiveMinimum':0.10,'maximum':9}");
		assertRepaired("{'exclusiveMinimum':true}", "{}");
	}

	@Test
	void tupleUsesPrefixItems() {
		assertRepaired("{'items':[{'type':'string'}],'additionalItems':false,'title':'T'}",
				"{'prefixItems':[{'type':'string'}],'items':false,'title':'T'}");
		assertRepaired("{'items':[],'additionalItems':{'type':'null'}}", "{'items':{'type':'null'}}");
	}

	@Test
	void changeOfDraftKeepsTheOldMeaning() {
		assertRepaired(
				"{" + DRAFT_7 + ",'items':[{'$ref':'#n','maxLength':1,'title':'T'}],"
						+ "'dependencies':{'a':['b'],'c':false},'definitions':{'N':{'$id':'#n'}}}",
				"{" + DRAFT_2020 + ",'prefixItems':[{'$ref':'#/definitions/N','title':'T'}],"
						+ "'dependentSchemas':{'c':false},'definitions':{'N':{}},'dependentRequired':{'a':['b']}}");
		assertRepaired("{" + DRAFT_7 + ",'items':[{'oneOf':[{'format':'date'},{'format':'email'}]}]}",
				"{" + DRAFT_2020 + ",'prefixItems':[{'anyOf':[{'format':'date'},{'format':'email'}]}]}");
	}

	@ParameterizedTest
	@ValueSource(strings = { "{'properties':{'a':%s},'required':['a']}", "{'additionalProperties':%s}",
			"{'type':['array','null'],'items':%s}", "{'type':'array','minItems':1,'items':%s}",
			"{'properties':{'a':{'anyOf':[%s,{'type':'null'}]}},'required':['a']}" })
	void loopWithoutAnExitIsCut(String schema) {
		assertRepaired(schema.formatted("{'$ref':'#','title':'T'}"), schema.formatted("{'title':'T'}"));
	}

	@Test
	void jsonValueSchemaKeepsItsArrayLoop() {
		String schema = "{'anyOf':[{'type':'array','items':{'$ref':'#'}},{'type':'object','additionalProperties':%s}]}";
		assertRepaired(schema.formatted("{'$ref':'#'}"), schema.formatted("{}"));
	}

	@Test
	void loopsThatShareAReferenceAreCutOnlyThere() {
		String schema = "{'allOf':[%s],'$defs':{'Hub':{'anyOf':[{'$ref':'#/$defs/A'},{'$ref':'#/$defs/B'}]},"
				+ "'A':{'items':{'$ref':'#'}},'B':{'items':{'$ref':'#'}}}}";
		assertRepaired(schema.formatted("{'$ref':'#/$defs/Hub'}"), schema.formatted("{}"));
	}

	@Test
	void targetMovesIntoDefinitionsUnderAFreeName() {
		assertRepaired("{'properties':{'a b':{'type':'string'},'c':{'$ref':'#/properties/a%20b'}},'$defs':{'a_b':{}}}",
				"{'properties':{'a b':{'$ref':'#/$defs/a_b_2'},'c':{'$ref':'#/$defs/a_b_2'}},'$defs':{'a_b':{},'a_b_2':{'type':'string'}}}");
		assertRepaired("{'not':{'$ref':'#/not/$defs/A','$defs':{'A':false}}}",
				"{'not':{'$ref':'#/$defs/A'},'$defs':{'A':false}}");
		assertRepaired("{'$ref':'#/components/Pet','components':{'Pet':{'type':'null'}}}",
				"{'$ref':'#/$defs/Pet','components':{'Pet':{'type':'null'}},'$defs':{'Pet':{'type':'null'}}}");
	}

	@Test
	void referenceFollowsATargetThatAnotherRepairMovedOrRemoved() {
		assertRepaired("{'items':[{'type':'null'},{'$ref':'#/items/0'}]}",
				"{'prefixItems':[{'$ref':'#/$defs/0'},{'$ref':'#/$defs/0'}],'$defs':{'0':{'type':'null'}}}");
		assertRepaired("{'not':{'$ref':'gone','items':{'$anchor':'n'}},'items':{'$ref':'#n'}}",
				"{'items':{'$ref':'#/$defs/items'},'$defs':{'items':{'$anchor':'n'}}}");
	}

	@Test
	void referencesThroughIdentifiersBecomeLocal() {
		assertRepaired(
				"{'$id':'https://example.com/a','$ref':'b','$defs':{'B':{'$id':'b','items':{'$ref':'#/$defs/C'},'$defs':{'C':true}},'C':false}}",
				"{'$id':'https://example.com/a','$ref':'#/$defs/B','$defs':{'B':{'items':{'$ref':'#/$defs/C_2'}},'C':false,'C_2':true}}");
		assertRepaired("{'$ref':'#/$defs/5%','$defs':{'5%':{}}}", "{'$ref':'#/$defs/5%25','$defs':{'5%':{}}}");
	}

	@ParameterizedTest
	@ValueSource(strings = { "#/$defs/Gone", "#gone", "https://example.com/other.json", "file:///schema.json",
			"not a uri", "#/title" })
	void danglingOrRemoteReferenceIsRemoved(String reference) {
		assertRepaired("{'title':'T','items':{'$ref':'" + reference + "'}}", "{'title':'T','items':{}}");
	}

	@Test
	void removedReferenceDoesNotWakeSiblingsThatItsDraftIgnored() {
		assertRepaired("{" + DRAFT_7 + ",'items':{'$ref':'gone','type':'null','title':'T'}}",
				"{" + DRAFT_7 + ",'items':{'title':'T'}}");
	}

	@Test
	void propertiesPastTheLimitAreCutWithWhatDependsOnThem() {
		String open = "{'additionalProperties':false,'required':['a'],'properties':{'a':";
		String fifteen = open.repeat(15) + "%s" + "}}".repeat(15);
		assertThat(output(fifteen.formatted("{'enum':[1]}")).repairs()).isEmpty();
		assertThat(assertRepaired(fifteen.formatted(open + "{}}}"), fifteen.formatted("{}")).repairs())
			.extracting(SchemaRepair::rule, SchemaRepair::pointer)
			.containsExactly(tuple("depth", "/properties/a".repeat(15)));
		assertThat(
				new GeminiSchemaPostProcessor(16, List.of()).processOutputSchema(json(fifteen.formatted(open + "{}}}")))
					.repairs())
			.isEmpty();
	}

	@Test
	void jsonPastThirtyTwoLevelsIsCut() {
		assertRepaired("{'items':".repeat(40) + "{}" + "}".repeat(40), "{'items':".repeat(31) + "{}" + "}".repeat(31));
		assertRepaired("{'title':'T','default':" + "[".repeat(32) + "]".repeat(32) + "}", "{'title':'T'}");
	}

	@Test
	void brokenPartsAreDropped() {
		assertRepaired(
				"{'type':'any','description':null,'required':true,'minLength':'3','enum':'a','anyOf':[],'items':'string'}",
				"{}");
		assertRepaired("{'nullable':'yes','pattern':'(','dependentRequired':{'a':'b'},'$dynamicRef':1}", "{}");
		assertRepaired("{'patternProperties':{'(':{},'a':false},'additionalProperties':false}",
				"{'patternProperties':{'a':false}}");
		assertRepaired("{'type':['STRING','null'],'prefixItems':[3,true]}",
				"{'type':['string','null'],'prefixItems':[{},true]}");
		assertRepaired("{'properties':{'a':'string','b':'string'},'required':['b','b',1]}",
				"{'properties':{'b':{}},'required':['b']}");
		assertRepaired("{'properties':{'a':'string'},'additionalProperties':false}",
				"{'properties':{'a':{}},'additionalProperties':false}");
	}

	@Test
	void keywordsAboveALoosenedPartAreRelaxed() {
		assertRepaired("{'oneOf':[{'$ref':'gone'},{'type':'null'}]}", "{'anyOf':[{},{'type':'null'}]}");
		assertRepaired("{'anyOf':[true],'oneOf':[{'$ref':'gone'},true]}", "{'anyOf':[true]}");
		assertRepaired("{'if':{'$ref':'gone'},'then':false,'else':true}", "{}");
		assertRepaired("{'if':{'$ref':'gone','type':'null'},'then':false,'else':{'minimum':1}}",
				"{'if':{'type':'null'},'else':{'minimum':1}}");
		assertRepaired("{'contains':{'$ref':'gone'},'maxContains':1}", "{'contains':{}}");
		assertRepaired("{'allOf':[{'$ref':'gone'}],'unevaluatedProperties':false}", "{'allOf':[{}]}");
		assertRepaired("{'not':{'$ref':'#/$defs/A'},'$defs':{'A':{'items':{'$ref':'gone'}}}}",
				"{'$defs':{'A':{'items':{}}}}");
		assertRepaired("{'not':{'$dynamicRef':'#n'},'items':{'$dynamicAnchor':'n','$ref':'gone'}}",
				"{'items':{'$dynamicAnchor':'n'}}");
	}

	@Test
	void keywordsBesideALoosenedPartStay() {
		String schema = "{'properties':{'a':%s},'oneOf':[true,false],'not':false,'unevaluatedProperties':false}";
		assertRepaired(schema.formatted("{'$ref':'gone'}"), schema.formatted("{}"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "", " \n", "{}", "true", "false", "null", "[]", "{'type':['object','null']}",
			"{'type':'any'}" })
	void toolRootBecomesAnObject(String schema) {
		assertThat(this.processor.processToolSchema(json(schema)).json()).isEqualTo(json("{'type':'object'}"));
	}

	@Test
	void referenceToAnUntypedToolRootStillAllowsOtherValues() {
		String properties = "'properties':{'a':{'$ref':'#/$defs/root'}}";
		assertThat(this.processor.processToolSchema(json("{'properties':{'a':{'$ref':'#'}}}")).json())
			.isEqualTo(json("{" + properties + ",'type':'object','$defs':{'root':{" + properties + "}}}"));
	}

	@Test
	void textSurvivesEncodingAsUtf8() {
		String schema = "{\"title\":\"天气 😀 \\ud800 \\n \\udc00\",\"description\":\"\\ud800\"}";
		byte[] sent = this.processor.processOutputSchema(schema).json().getBytes(StandardCharsets.UTF_8);
		assertThat(SchemaText.parse(new String(sent, StandardCharsets.UTF_8))).isEqualTo(SchemaText.parse(schema));
	}

	private ProcessedSchema assertRepaired(String schema, String expected) {
		ProcessedSchema result = output(schema);
		assertThat(result.json()).isEqualTo(json(expected));
		assertThat(result.repairs()).isNotEmpty();
		return result;
	}

	private ProcessedSchema output(String schema) {
		return this.processor.processOutputSchema(json(schema));
	}

	static String json(String singleQuoted) {
		return singleQuoted.replace('\'', '"');
	}

}
