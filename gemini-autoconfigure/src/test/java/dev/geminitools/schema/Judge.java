package dev.geminitools.schema;

import java.util.List;
import java.util.function.Predicate;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import tools.jackson.databind.JsonNode;

/**
 * Says whether a value is valid, by an independent validator that loads nothing remote.
 */
final class Judge {

	private final Schema schema;

	private Judge(String schema, boolean formats) {
		SchemaRegistryConfig config = SchemaRegistryConfig.builder()
			.formatAssertionsEnabled(formats ? null : Boolean.FALSE)
			.build();
		this.schema = SchemaRegistry
			.withDefaultDialect(SpecificationVersion.DRAFT_2020_12, (builder) -> builder.schemaRegistryConfig(config))
			.getSchema(schema);
	}

	static Predicate<JsonNode> of(String schema) {
		return new Judge(schema, true)::accepts;
	}

	static Predicate<JsonNode> ignoringFormats(String schema) {
		return new Judge(schema, false)::accepts;
	}

	static List<JsonNode> valid(String schema, List<JsonNode> values) {
		return values.stream().filter(of(schema)).toList();
	}

	private boolean accepts(JsonNode value) {
		return this.schema.validate(value).isEmpty();
	}

}
