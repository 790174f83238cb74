package dev.geminitools.support;

import java.util.List;
import java.util.stream.LongStream;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tests for {@link ValidValues}.
 */
class ValidValuesTests {

	private static final JsonNode SCHEMA = JsonMapper.shared().readTree("""
			{"type": "object", "required": ["code"], "properties": {
				"code": {"type": "string", "pattern": "^[A-Z]{3}-(\\\\d+|x)$"},
				"note": {"type": ["string", "null"]},
				"count": {"type": "integer", "minimum": 1}}}""");

	@Test
	void seedDecidesTheValue() {
		assertThat(ValidValues.generate(SCHEMA, 5)).isPresent().isEqualTo(ValidValues.generate(SCHEMA, 5));
	}

	@Test
	void valuesAreValidAndVaried() {
		List<JsonNode> values = LongStream.range(0, 100)
			.mapToObj((seed) -> ValidValues.generate(SCHEMA, seed).orElseThrow())
			.toList();
		assertThat(values).allMatch((value) -> value.path("code").stringValue().matches("[A-Z]{3}-(\\d+|x)"))
			.anyMatch((value) -> !value.has("note"))
			.anyMatch((value) -> value.path("note").isNull())
			.anyMatch((value) -> value.path("note").stringValue("").contains("\n"))
			.anyMatch((value) -> value.path("count").isBigInteger());
	}

	@Test
	void forbiddenPropertyIsLeftOutWhenNoValidatorCanReadTheSchema() {
		JsonNode schema = JsonMapper.shared().readTree("{\"anyOf\": 1, \"properties\": {\"never\": false}}");
		assertThat(LongStream.range(0, 20).mapToObj((seed) -> ValidValues.generate(schema, seed).orElseThrow()))
			.noneMatch((value) -> value.has("never"));
	}

	@Test
	void schemaThatAllowsNothingGivesNothing() {
		assertThat(ValidValues.generate(JsonMapper.shared().readTree("{\"not\": {}}"), 1)).isEmpty();
	}

}
