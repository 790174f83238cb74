package dev.geminitools.internal.validation;

import java.util.List;

import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Base for tests that write their JSON with bare names and single quotes.
 */
abstract class AbstractValueCheckTests {

	private static final JsonMapper MAPPER = JsonMapper.builder()
		.enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
		.enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.build();

	static JsonNode json(String text) {
		return MAPPER.readTree(text);
	}

	static ValueCheck arguments(String schema) {
		return ValueCheck.forArguments("book", json(schema));
	}

	static List<String> violations(String schema, String value) {
		return arguments(schema).check(json(value)).violations();
	}

	static void assertPassesUntouched(ValueCheck check, JsonNode value) {
		ValueCheck.Result result = check.check(value);
		assertThat(result.violations()).isEmpty();
		assertThat((Object) result.value()).isSameAs(value);
	}

}
