package dev.geminitools.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.schema.RepairLog;
import dev.geminitools.internal.schema.SchemaGraph;
import dev.geminitools.internal.schema.SchemaLinker;
import dev.geminitools.internal.schema.SchemaReading;
import dev.geminitools.internal.schema.SchemaText;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.ValueCheck;
import dev.geminitools.support.SharedData;
import dev.geminitools.support.SharedData.CorpusTool;
import dev.geminitools.support.ValidValues;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * What the check accepts, the sent schema accepts; and where fitting loosened nothing,
 * they accept the same values. A stock validator judges the sent schema.
 */
class OneReadingTests {

	private static final Map<String, String> DRAFTS = Map.of("draft4", "http://json-schema.org/draft-04/schema#",
			"draft7", "http://json-schema.org/draft-07/schema#", "draft2020-12",
			"https://json-schema.org/draft/2020-12/schema");

	private static final List<JsonNode> STRAYS = Stream
		.of("null", "-1", "0.5", "\"\"", "\"x y\"", "true", "[]", "[0]", "{}", "{\"x\":0}")
		.map(Json.MAPPER::readTree)
		.toList();

	private final GeminiSchemaPostProcessor processor = new GeminiSchemaPostProcessor();

	@Provide
	Arbitrary<RandomSchemas> sources() {
		return Arbitraries.randomValue((random) -> new RandomSchemas(random.nextLong()));
	}

	@Property(tries = 1500, seed = "8", shrinking = ShrinkingMode.OFF)
	void holdsForGeneratedSchemas(@ForAll("sources") RandomSchemas source, @ForAll boolean sloppy,
			@ForAll @IntRange(min = 1, max = 4) int maxDepth) {
		String schema = sloppy ? source.sloppy() : source.refusable();
		Assume.that(!requiresItself(schema));
		Tally tally = compare(schema, source.values(30), new GeminiSchemaPostProcessor(maxDepth, List.of()));
		Statistics.collect(tally.accepted() > 0 && tally.refusedByBoth() > 0);
		Statistics.coverage((coverage) -> coverage.check(true).percentage((share) -> share > 25));
	}

	@Test
	void holdsForRealTools() {
		Tally total = new Tally(0, 0);
		for (CorpusTool tool : SharedData.corpus()) {
			JsonNode valid = ValidValues.generate(tool.schema(), 3).orElseThrow();
			List<JsonNode> values = new ArrayList<>(List.of(valid, Json.object()));
			for (String name : tool.schema().path("properties").propertyNames()) {
				values.add(valid.deepCopy().asObject().without(name));
				values.add(valid.deepCopy().asObject().set(name, STRAYS.get(values.size() / 2 % STRAYS.size())));
			}
			total = total.plus(compare(SchemaText.write(tool.schema()), values, this.processor));
		}
		assertThat(total.accepted()).isGreaterThan(3000);
		assertThat(total.refusedByBoth()).isGreaterThan(3000);
	}

	@Test
	void holdsForTheOfficialSuite() {
		Tally total = new Tally(0, 0);
		for (Map.Entry<String, JsonNode> draft : SharedData.read("json-schema-suite").entrySet()) {
			for (JsonNode group : draft.getValue().path("groups")) {
				JsonNode schema = group.path("schema");
				// The judge would have to fetch a custom meta-schema.
				if (schema instanceof ObjectNode root && !DRAFTS.containsValue(root.path("$schema").asString(""))) {
					root.put("$schema", DRAFTS.get(draft.getKey()));
				}
				List<JsonNode> values = Stream
					.concat(group.path("tests").valueStream().map((test) -> test.path("data")), STRAYS.stream())
					.toList();
				total = total.plus(compare(SchemaText.write(schema), values, this.processor));
			}
		}
		assertThat(total.accepted()).isGreaterThan(3000);
		assertThat(total.refusedByBoth()).isGreaterThan(3000);
	}

	private static Tally compare(String schema, List<JsonNode> values, GeminiSchemaPostProcessor processor) {
		ValueCheck check = ValueCheck.forArguments("run", SchemaText.parse(schema));
		long loosenedByReading = read(schema).log().repairs().stream().filter(RepairLog.Repair::loosens).count();
		Tally tally = new Tally(0, 0);
		for (boolean tool : List.of(false, true)) {
			ProcessedSchema sent = tool ? processor.processToolSchema(schema) : processor.processOutputSchema(schema);
			boolean exact = sent.repairs().stream().filter(SchemaRepair::loosens).count() == loosenedByReading;
			Predicate<JsonNode> judge = Judge.ignoringFormats(sent.json());
			for (JsonNode value : values.stream().filter((candidate) -> !tool || candidate.isObject()).toList()) {
				ValueCheck.Result result = check.check(value);
				if (result.violations().isEmpty()) {
					assertThat(judge.test(result.value()))
						.as("%s fits %s, sent for %s", result.value(), sent.json(), schema)
						.isTrue();
					tally = tally.plus(new Tally(1, 0));
				}
				if (exact && !result.equals(new ValueCheck.Result(value, List.of()))) {
					assertThat(judge.test(value))
						.as("%s fits %s, sent for %s, but: %s", value, sent.json(), schema, result)
						.isFalse();
					tally = tally.plus(new Tally(0, 1));
				}
			}
		}
		return tally;
	}

	private static boolean requiresItself(String schema) {
		SchemaGraph graph = read(schema);
		SchemaReading.openEndlessLoops(graph);
		return graph.log().repairs().stream().anyMatch((repair) -> repair.rule().equals("endless-object"));
	}

	private static SchemaGraph read(String schema) {
		SchemaGraph graph = new SchemaGraph(new SchemaLinker(SchemaText.parse(schema)), new RepairLog());
		SchemaReading.read(graph);
		return graph;
	}

	private record Tally(int accepted, int refusedByBoth) {

		Tally plus(Tally other) {
			return new Tally(this.accepted + other.accepted, this.refusedByBoth + other.refusedByBoth);
		}

	}

}
