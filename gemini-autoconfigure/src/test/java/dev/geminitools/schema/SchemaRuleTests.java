package dev.geminitools.schema;

import java.util.List;

import org.junit.jupiter.api.Test;
import reactor.util.context.Context;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.error.GeminiSchemaException;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class SchemaRuleTests {

	@Test
	void ruleSeesSubschemasButNoDataAndItsChangesAreReported() {
		ProcessedSchema result = process(
				"{'type':'object','default':{'pattern':'a'},'properties':{'a':{'pattern':'a'}}}", new DropPatterns());
		assertThat(result.json())
			.isEqualTo(SchemaRepairsTests.json("{'type':'object','default':{'pattern':'a'},'properties':{'a':{}}}"));
		assertThat(result.repairs())
			.containsExactly(new SchemaRepair("DropPatterns", "/properties/a", "Removed 'pattern'", true));
	}

	@Test
	void looseningByARuleRelaxesWhatIsAboveIt() {
		assertThat(process("{'type':'object','propertyNames':{'oneOf':[{'pattern':'a'},{'pattern':'b'}]}}",
				new DropPatterns())
			.json()).contains("\"anyOf\":[{},{}]");
	}

	@Test
	void rulesRunInOrderAndWhatTheyLeaveIsRepaired() {
		SchemaRule hideSecret = (schema, context) -> {
			if (context.isToolSchema() && context.pointer().isEmpty()) {
				schema.withObjectProperty("properties").remove("secret");
				context.changed("Hid 'secret'");
			}
		};
		ProcessedSchema result = process(
				"{'type':'object','properties':{'secret':{'pattern':'a'}},'required':['secret']}", hideSecret,
				new DropPatterns());
		assertThat(result.json()).isEqualTo("{\"type\":\"object\",\"properties\":{}}");
		assertThat(result.repairs()).extracting(SchemaRepair::rule).containsExactly("custom", "undeclared-required");
	}

	@Test
	void ruleThatNestsForEverIsStopped() {
		assertThatExceptionOfType(GeminiSchemaException.class)
			.isThrownBy(() -> process("{}", (schema, context) -> schema.putObject("not")))
			.withMessageContaining("256 levels by the rule 'custom'");
	}

	private ProcessedSchema process(String schema, SchemaRule... rules) {
		return new GeminiSchemaPostProcessor(15, List.of(rules)).processToolSchema(SchemaRepairsTests.json(schema));
	}

	static class DropPatterns implements SchemaRule {

		@Override
		public void apply(ObjectNode schema, Context context) {
			if (schema.remove("pattern") != null) {
				context.loosened("Removed 'pattern'");
			}
		}

	}

}
