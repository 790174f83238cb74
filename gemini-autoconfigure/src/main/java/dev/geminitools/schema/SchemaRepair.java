package dev.geminitools.schema;

/**
 * One change to a schema.
 *
 * @param rule the short name of the rule that made it, such as {@code reference-loop}
 * @param pointer the JSON pointer of the subschema in the schema as it was written, empty
 * for the root
 * @param description what was changed
 * @param loosens whether the result may accept a value that the original refuses
 * @since 0.1.0
 */
public record SchemaRepair(String rule, String pointer, String description, boolean loosens) {
}
