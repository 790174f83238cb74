package dev.geminitools.schema;

import java.util.List;

import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.schema.SchemaRoots;
import dev.geminitools.internal.schema.SchemaText;
import dev.geminitools.support.SharedData;
import dev.geminitools.support.SharedData.CorpusTool;

import static org.assertj.core.api.Assertions.assertThat;

class RealSchemasTests {

	private final GeminiSchemaPostProcessor processor = new GeminiSchemaPostProcessor();

	private final SoftAssertions softly = new SoftAssertions();

	@AutoClose
	private final StrictGemini gemini = new StrictGemini();

	@Test
	void realToolsAreAcceptedAndChangeOnlyIfGeminiWouldRefuseThem() {
		List<CorpusTool> tools = SharedData.corpus();
		assertThat(tools).hasSizeGreaterThan(1000);
		for (CorpusTool tool : tools) {
			String schema = SchemaText.write(tool.schema());
			ProcessedSchema result = this.processor.processToolSchema(schema);
			if (tool.schema().has("type") && this.gemini.objectionToTool(schema).isEmpty()) {
				this.softly.assertThat(result).as(tool.name()).isEqualTo(new ProcessedSchema(schema, List.of()));
			}
			else {
				this.softly.assertThat(result.repairs()).as(tool.name()).isNotEmpty();
				this.softly.assertThat(this.gemini.objectionToTool(result.json())).as(tool.name()).isEmpty();
			}
		}
		this.softly.assertAll();
	}

	@ParameterizedTest
	@CsvSource({ "draft4, http://json-schema.org/draft-04/schema#", "draft7, http://json-schema.org/draft-07/schema#",
			"draft2020-12, https://json-schema.org/draft/2020-12/schema" })
	void officialSuiteIsAcceptedAndKeepsItsValidValues(String draft, String dialect) {
		JsonNode groups = SharedData.read("json-schema-suite").get(draft).get("groups");
		assertThat(groups).hasSizeGreaterThan(100);
		for (JsonNode group : groups) {
			if (group.get("schema") instanceof ObjectNode root && !root.has("$schema")) {
				checkAccepted(group, SchemaText.write(root));
				root.put("$schema", dialect);
			}
			String schema = SchemaText.write(group.get("schema"));
			checkAccepted(group, schema);
			checkValues(group, schema);
		}
		this.softly.assertAll();
	}

	private void checkAccepted(JsonNode group, String schema) {
		String name = group.get("description").asString();
		ProcessedSchema output = this.processor.processOutputSchema(schema);
		this.softly.assertThat(this.gemini.objectionToOutput(output.json())).as(name).isEmpty();
		this.softly.assertThat(this.gemini.objectionToTool(this.processor.processToolSchema(schema).json()))
			.as(name)
			.isEmpty();
		// The mock resolves references without regard to identifiers.
		if (!schema.matches(".*\"(\\$?id|\\$dynamicAnchor)\":.*") && this.gemini.objectionToOutput(schema).isEmpty()) {
			this.softly.assertThat(output).as(name).isEqualTo(new ProcessedSchema(schema, List.of()));
		}
	}

	private void checkValues(JsonNode group, String schema) {
		ProcessedSchema output = this.processor.processOutputSchema(schema);
		if (output.repairs().isEmpty()) {
			this.softly.assertThat(output.json()).isEqualTo(schema);
		}
		// The validator would have to fetch the meta-schema of these.
		if (schema.matches(".*\"\\$schema\":\"http://localhost.*")) {
			return;
		}
		String tool = this.processor.processToolSchema(schema).json();
		String wrapped = this.processor.processToolSchema(SchemaRoots.wrap(schema, "input")).json();
		for (JsonNode test : group.get("tests")) {
			JsonNode value = test.get("data");
			boolean valid = test.get("valid").asBoolean();
			String name = group.get("description").asString() + ", " + value + " against ";
			if (valid || !output.loosened()) {
				this.softly.assertThat(Judge.of(output.json()).test(value)).as(name + output.json()).isEqualTo(valid);
			}
			if (valid && value.isObject()) {
				this.softly.assertThat(Judge.of(tool).test(value)).as(name + tool).isTrue();
			}
			if (valid) {
				this.softly
					.assertThat(Judge.of(wrapped).test(JsonNodeFactory.instance.objectNode().set("input", value)))
					.as(name + wrapped)
					.isTrue();
			}
		}
	}

}
