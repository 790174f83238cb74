package dev.geminitools.internal.validation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.support.SharedData;
import dev.geminitools.support.SharedData.CorpusTool;
import dev.geminitools.support.ValidValues;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tests for {@link ValueCheck} with real tools and the official JSON Schema test suite.
 */
class ValueCheckSharedDataTests {

	private static final Map<String, String> DRAFTS = Map.of("draft4", "http://json-schema.org/draft-04/schema#",
			"draft7", "http://json-schema.org/draft-07/schema#", "draft2020-12",
			"https://json-schema.org/draft/2020-12/schema");

	private static final Pattern REMOTE = Pattern
		.compile("^refRemote|^dynamicRef.*(strict-tree|implementation|of order|detached)");

	@Test
	void validArgumentsOfEveryRealToolPassUntouched() {
		Set<String> withoutValue = new TreeSet<>();
		for (CorpusTool tool : SharedData.corpus()) {
			ValueCheck check = ValueCheck.forArguments(tool.name(), tool.schema());
			for (long seed = 0; seed < 5; seed++) {
				Optional<JsonNode> value = ValidValues.generate(tool.schema(), seed);
				if (value.isEmpty()) {
					withoutValue.add(tool.server() + "/" + tool.name());
					continue;
				}
				ValueCheck.Result result = check.check(value.get());
				assertThat(result.violations()).as("%s with %s", tool.name(), value.get()).isEmpty();
				assertThat((Object) result.value()).as(tool.name()).isSameAs(value.get());
			}
		}
		assertThat(withoutValue).isEmpty();
	}

	@Test
	void quotedArgumentsOfRealToolsAreRestored() {
		int restored = 0;
		for (CorpusTool tool : SharedData.corpus()) {
			JsonNode valid = ValidValues.generate(tool.schema(), 7).orElseThrow();
			ObjectNode quoted = valid.deepCopy().asObject();
			valid.forEachEntry((name, value) -> {
				String type = tool.schema().path("properties").path(name).path("type").stringValue("");
				if (Set.of("integer", "number", "boolean", "array", "object").contains(type) && !value.isNull()) {
					quoted.put(name, value.toString());
				}
			});
			ValueCheck.Result result = ValueCheck.forArguments(tool.name(), tool.schema()).check(quoted);
			assertThat(result.violations()).as(tool.name()).isEmpty();
			assertThat(result.value().toString()).as(tool.name()).isEqualTo(valid.toString());
			restored += quoted.equals(valid) ? 0 : 1;
		}
		assertThat(restored).isGreaterThan(400);
	}

	@Test
	void validValuesOfTheSuitePassUntouchedUnlessARemoteMetaSchemaLiftsARule() {
		List<SuiteCase> valid = suite().stream().filter(SuiteCase::valid).toList();
		assertThat(valid).hasSizeGreaterThan(1000)
			.filteredOn((test) -> !test.passesUntouched())
			.extracting(SuiteCase::name)
			.containsExactly("vocabulary.json: schema that uses custom metaschema with with no validation vocabulary");
	}

	@Test
	void invalidValuesOfTheSuiteAreCaughtUnlessTheRuleIsRemoteOrRequiresAnUndeclaredName() {
		List<SuiteCase> invalid = suite().stream().filter((test) -> !test.valid()).toList();
		assertThat(invalid).hasSizeGreaterThan(1000)
			.filteredOn(SuiteCase::passesUntouched)
			.filteredOn((test) -> !REMOTE.matcher(test.name()).find())
			.extracting(SuiteCase::name)
			.containsOnly("items.json: items and subitems", "required.json: required with escaped characters",
					"required.json: required properties whose names are Javascript object property names");
	}

	private static List<SuiteCase> suite() {
		List<SuiteCase> cases = new ArrayList<>();
		SharedData.read("json-schema-suite").forEach((draft, file) -> {
			for (JsonNode group : file.path("groups")) {
				JsonNode schema = group.path("schema");
				if (schema.isObject() && !schema.has("$schema")) {
					schema.asObject().put("$schema", DRAFTS.get(draft));
				}
				String name = group.path("file").asString() + ": " + group.path("description").asString();
				ValueCheck check = ValueCheck.forArguments(name, schema);
				group.path("tests")
					.forEach((test) -> cases
						.add(new SuiteCase(name, check, test.path("data"), test.path("valid").booleanValue())));
			}
		});
		return cases;
	}

	private record SuiteCase(String name, ValueCheck check, JsonNode value, boolean valid) {

		boolean passesUntouched() {
			return this.check.check(this.value).equals(new ValueCheck.Result(this.value, List.of()));
		}

	}

}
