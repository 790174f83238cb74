package dev.geminitools.tool;

import java.util.List;
import java.util.Locale;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import tools.jackson.databind.JsonNode;

/**
 * Checks values against the original schema of a tool or a typed answer.
 *
 * @since 0.1.0
 */
public final class SchemaCheck {

	private final Schema schema;

	private SchemaCheck(JsonNode schema) {
		SchemaRegistryConfig config = SchemaRegistryConfig.builder()
			.locale(Locale.ENGLISH)
			.formatAssertionsEnabled(false)
			.build();
		this.schema = SchemaRegistry
			.withDefaultDialect(SpecificationVersion.DRAFT_2020_12, (builder) -> builder.schemaRegistryConfig(config))
			.getSchema(schema);
	}

	public static SchemaCheck forArguments(String toolName, JsonNode schema) {
		return new SchemaCheck(schema);
	}

	public static SchemaCheck forAnswer(JsonNode schema) {
		return new SchemaCheck(schema);
	}

	public Result check(JsonNode value) {
		return new Result(value, this.schema.validate(value).stream().map(Error::toString).toList());
	}

	/**
	 * The outcome of a check.
	 *
	 * @param value the checked value
	 * @param violations what is wrong with it
	 */
	public record Result(JsonNode value, List<String> violations) {
	}

}
