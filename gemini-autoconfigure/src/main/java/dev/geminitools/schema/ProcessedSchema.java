package dev.geminitools.schema;

import java.util.List;

/**
 * A schema that Gemini accepts, and the repairs that it took.
 *
 * @param json the schema as compact JSON, safe to embed in a request as it is
 * @param repairs the repairs in the order they were made, empty if the schema is
 * unchanged
 * @since 0.1.0
 */
public record ProcessedSchema(String json, List<SchemaRepair> repairs) {

	public ProcessedSchema {
		repairs = List.copyOf(repairs);
	}

	/**
	 * Return whether this schema may accept a value that the original refuses.
	 * @return {@code true} if any repair loosens
	 */
	public boolean loosened() {
		return this.repairs.stream().anyMatch(SchemaRepair::loosens);
	}

}
