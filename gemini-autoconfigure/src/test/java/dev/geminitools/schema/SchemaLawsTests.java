package dev.geminitools.schema;

import java.util.List;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.schema.SchemaRoots;

import static org.assertj.core.api.Assertions.assertThat;

@PropertyDefaults(tries = 600, shrinking = ShrinkingMode.OFF)
class SchemaLawsTests {

	private static StrictGemini gemini;

	private final GeminiSchemaPostProcessor processor = new GeminiSchemaPostProcessor();

	@BeforeContainer
	static void start() {
		gemini = new StrictGemini();
	}

	@AfterContainer
	static void stop() {
		gemini.close();
	}

	@Provide
	Arbitrary<RandomSchemas> sources() {
		return Arbitraries.randomValue((random) -> new RandomSchemas(random.nextLong()));
	}

	@Property(seed = "1")
	void geminiAcceptsEveryResult(@ForAll("sources") RandomSchemas source) {
		String schema = source.refusable();
		boolean refused = !gemini.objectionToOutput(schema).isEmpty();
		Statistics.collect(refused);
		Statistics.coverage((coverage) -> coverage.check(true).percentage((share) -> share > 50));
		assertAcceptedAndSettled(schema);
	}

	@Property(seed = "2")
	void validValuesStayValid(@ForAll("sources") RandomSchemas source,
			@ForAll @IntRange(min = 1, max = 3) int maxDepth) {
		String schema = source.judgeable();
		GeminiSchemaPostProcessor shallow = new GeminiSchemaPostProcessor(maxDepth, List.of());
		List<JsonNode> valid = Judge.valid(schema, source.values(40));
		ProcessedSchema output = shallow.processOutputSchema(schema);
		String tool = shallow.processToolSchema(schema).json();
		Statistics.collect(!valid.isEmpty() && output.loosened());
		Statistics.coverage((coverage) -> coverage.check(true).percentage((share) -> share > 25));
		assertThat(valid).as("%s as %s", schema, output.json()).allMatch(Judge.of(output.json()));
		assertThat(valid).as("%s as %s", schema, tool).filteredOn(JsonNode::isObject).allMatch(Judge.of(tool));
	}

	@Property(seed = "3")
	void resultThatIsNotReportedAsLooserAcceptsNothingNew(@ForAll("sources") RandomSchemas source) {
		String schema = source.judgeable();
		ProcessedSchema result = this.processor.processOutputSchema(schema);
		boolean exact = !result.loosened() && !result.repairs().isEmpty();
		Statistics.collect(exact);
		Statistics.coverage((coverage) -> coverage.check(true).count((count) -> count > 10));
		if (exact) {
			assertThat(source.values(40)).as("%s as %s", schema, result.json())
				.filteredOn(Judge.of(result.json()))
				.allMatch(Judge.of(schema));
		}
	}

	@Property(seed = "4")
	void schemaThatNeedsNoRepairComesOutEqual(@ForAll("sources") RandomSchemas source) {
		String schema = source.acceptable();
		ProcessedSchema unchanged = new ProcessedSchema(schema, List.of());
		assertThat(this.processor.processToolSchema(schema)).isEqualTo(unchanged);
		assertThat(this.processor.processOutputSchema(schema)).isEqualTo(unchanged);
	}

	@Property(seed = "5")
	void wrappingKeepsTheMeaning(@ForAll("sources") RandomSchemas source) {
		String schema = source.judgeable();
		List<JsonNode> values = source.values(20);
		List<JsonNode> wrapped = values.stream()
			.<JsonNode>map((value) -> JsonNodeFactory.instance.objectNode().set("a", value))
			.toList();
		assertThat(Judge.valid(SchemaRoots.wrap(schema, "a"), wrapped)).as(schema)
			.map((value) -> value.get("a"))
			.isEqualTo(Judge.valid(schema, values));
	}

	@Property(seed = "6")
	void anyJsonBecomesASchemaThatGeminiAccepts(@ForAll("sources") RandomSchemas source) {
		JsonNode json = source.anything(5);
		assertAcceptedAndSettled(json.toString());
		assertThat(SchemaRoots.describesObject(json) || json.isObject()).isTrue();
		assertAcceptedAndSettled(SchemaRoots.wrap(json.toString(), "input"));
	}

	@Property(seed = "7")
	void damagedTextGivesAResultOrASchemaException(@ForAll("sources") RandomSchemas source,
			@ForAll @IntRange(max = 5000) int position, @ForAll char replacement) {
		StringBuilder text = new StringBuilder(source.refusable());
		text.setCharAt(position % text.length(), replacement);
		try {
			assertAcceptedAndSettled(text.toString());
		}
		catch (GeminiSchemaException ex) {
			assertThat(ex).hasMessageStartingWith("The schema is not valid JSON at line ");
		}
	}

	private void assertAcceptedAndSettled(String schema) {
		String tool = this.processor.processToolSchema(schema).json();
		String output = this.processor.processOutputSchema(schema).json();
		assertThat(gemini.objectionToTool(tool)).as("%s as %s", schema, tool).isEmpty();
		assertThat(gemini.objectionToOutput(output)).as("%s as %s", schema, output).isEmpty();
		assertThat(this.processor.processToolSchema(tool).repairs()).as("%s as %s", schema, tool).isEmpty();
		assertThat(this.processor.processOutputSchema(output).repairs()).as("%s as %s", schema, output).isEmpty();
	}

}
