package dev.geminitools.tool;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.binding.JavaValues;

import static org.assertj.core.api.Assertions.assertThat;

class JavaTypeSchemasTests {

	private static final GeminiToolCallbackResolver RESOLVER = ToolBeans.resolver(ToolTypes.class);

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			textBlock = """
					scores     | {"a":[1]}                         | {"a":["x"]}                | {a=[1]}
					cabin      | "economy-plus"                    | "PLUS"                     | PLUS
					level      | 11                                | "HIGH"                     | HIGH
					colour     | "RED"                             | "a warm red"               | a warm red
					payment    | {"kind":"card","number":"4"}      | {"number":"4"}             | Card[number=4]
					payment    | {"kind":"Voucher","value":5}      | {"kind":"Cash","value":5}  | Voucher[value=5]
					card       | {"kind":"card","number":"4"}      | {"kind":"Cash"}            | Card[number=4]
					shape      | {"circle":{"radius":2}}           | {"circle":{"side":2}}      | Circle[radius=2]
					animal     | {"species":"dog","barks":true}    | {"species":"cat"}          | Dog
					guess      | {"id":3}                          | {}                         | ById[id=3]
					expression | {"@type":"Sum","terms":[{"@type":"Literal","value":1}]} | {"@type":"Sum","terms":[{}]} | terms=[Literal[value=1]]
					node       | {"name":"a","children":[{"name":"b","children":[]}]} | {"name":"a","children":[{"value":{}}]} | name=b
					options    | {"notes":[]}                      | {"notes":[],"cabin":"x"}   | cabin=Optional.empty, limit=OptionalLong.empty
					annotated  | {"party_size":9,"city_name":"X"}  | {"party_size":10,"city_name":"X"} | partySize=9
					email      | "a@example.com"                   | {"address":"a"}            | address=a@example.com
					box        | {"content":"FIRST"}               | {"content":"x"}            | content=FIRST
					folder     | {"a":{"b":{}}}                    | {"a":{"b":1}}              | {a={b={}}}
					owner      | {"pet":{"is":"cat","lives":9}}    | {"pet":{"lives":9}}        | lives=9
					flat       | {"title":"t","lives":9}           | {"title":"t","cat":{}}     | lives=9
					birthday   | {"date":"31.01.2030"}             | {"date":1}                 | 2030-01-31
					account    | {"name":"n"}                      | {"name":"n","id":"7"}      | Account
					""")
	void schemaAllowsWhatIsBoundAndRefusesWhatIsNot(String name, String valid, String invalid, String bound) {
		String schema = schema(name);
		assertThat(ToolBeans.allows(schema, "{\"value\":" + valid + "}")).as(schema).isTrue();
		assertThat(ToolBeans.allows(schema, "{\"value\":" + invalid + "}")).as(schema).isFalse();
		assertThat(RESOLVER.select(name)[0].call("{\"value\":" + valid + "}")).contains(bound);
	}

	@Test
	void descriptionsAndRequiredParametersAreKept() {
		JsonNode two = JavaValues.parse(schema("two"));
		assertThat(two.at("/properties/left"))
			.hasToString("{\"$ref\":\"#/$defs/Node\",\"description\":\"The left tree\"}");
		assertThat(two.get("required")).hasToString("[\"left\",\"right\"]");
		assertThat(schema("annotated")).contains("Where to");
		assertThat(schema("birthday")).contains("Format: dd.MM.yyyy");
	}

	@ParameterizedTest
	@CsvSource({ "2147483647, true", "2147483648, false", "-2147483648, true", "-2147483649, false", "1999999999, true",
			"0, true", "01, false", "-0, false" })
	void integerKeysHaveExactlyTheRangeOfTheirType(String key, boolean allowed) {
		String schema = JavaValues.parse(schema("keys")).at("/properties/value/properties/ints").toString();
		assertThat(ToolBeans.allows(schema, "{\"" + key + "\":\"x\"}")).isEqualTo(allowed);
	}

	private static String schema(String name) {
		return RESOLVER.select(name)[0].getToolDefinition().inputSchema();
	}

}
