package dev.geminitools.schema;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.schema.SchemaRoots;
import dev.geminitools.internal.schema.SchemaText;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class SchemaRootsTests {

	@ParameterizedTest
	@ValueSource(strings = { "type: object", "{\"type\":", "{} {}", "{}]", "{} garbage", "{\"minimum\":NaN}", "\0" })
	void textThatIsNotOneJsonValueIsRefusedWithItsPlace(String text) {
		assertThatExceptionOfType(GeminiSchemaException.class).isThrownBy(() -> SchemaText.parse(text))
			.withMessageStartingWith("The schema is not valid JSON at line 1, column ");
	}

	@ParameterizedTest
	@ValueSource(strings = { "", "true", "{'properties':{}}", "{'type':'object'}", "{'type':['object','null']}",
			"{'$ref':'#'}", "{'$ref':'#/$defs/A','$defs':{'A':{'type':'object'}}}",
			"{'oneOf':[{'type':'object'},{'required':['a']}]}" })
	void objectsNeedNoWrapping(String schema) {
		assertThat(SchemaRoots.describesObject(SchemaText.parse(SchemaRepairsTests.json(schema)))).isTrue();
	}

	@ParameterizedTest
	@ValueSource(strings = { "{'type':'string'}", "{'type':'ARRAY'}", "{'type':'null'}", "{'type':['object','string']}",
			"{'enum':['a']}", "{'const':1}", "{'items':{}}", "{'$ref':'#/$defs/A','$defs':{'A':{'type':'array'}}}",
			"{'anyOf':[{'type':'object'},{'type':'integer'}]}" })
	void otherValuesNeedWrapping(String schema) {
		assertThat(SchemaRoots.describesObject(SchemaText.parse(SchemaRepairsTests.json(schema)))).isFalse();
	}

	@Test
	void wrappingRepointsReferencesAndLiftsDefinitions() {
		String schema = "{'$id':'list','items':{'$ref':'#/$defs/A'},'default':{'$ref':'#'},'$defs':{'A':{'anyOf':[{'$ref':'#'},{'$ref':'list#/items'}]}}}";
		assertThat(SchemaRoots.wrap(SchemaRepairsTests.json(schema), "a/b c")).isEqualTo(SchemaRepairsTests
			.json("{'$id':'list','type':'object','properties':{'a/b c':{'items':{'$ref':'#/$defs/A'},'default':{'$ref':'#'}}},'required':['a/b c'],"
					+ "'$defs':{'A':{'anyOf':[{'$ref':'#/properties/a~1b%20c'},{'$ref':'list#/properties/a~1b%20c/items'}]}}}"));
	}

}
