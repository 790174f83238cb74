package dev.geminitools.schema;

/**
 * A built-in repair. Unlike a {@link SchemaRule} it sees the whole schema, with its
 * references resolved.
 */
interface GeminiRule {

	void apply(SchemaGraph graph);

}
