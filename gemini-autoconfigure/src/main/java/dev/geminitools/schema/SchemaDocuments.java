package dev.geminitools.schema;

import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.schema.SchemaRoots;
import dev.geminitools.internal.schema.SchemaText;

/**
 * Reads and reshapes whole JSON Schema documents.
 *
 * @since 0.1.0
 * @deprecated since 0.1.0, because the model parses and wraps schemas itself
 */
@Deprecated(since = "0.1.0")
public final class SchemaDocuments {

	private SchemaDocuments() {
	}

	/**
	 * Parse a schema, keeping key order and every digit of its numbers.
	 * @param json the schema, where blank means <code>{}</code>
	 * @return a tree that the caller owns
	 * @throws GeminiSchemaException if the text is not one JSON value or is past a limit
	 */
	public static JsonNode parse(String json) {
		return SchemaText.parse(json);
	}

	/**
	 * Return whether a schema can describe a function's arguments without being
	 * {@linkplain #wrap wrapped}. A root that says nothing about its type can, and so can
	 * an object that may also be null.
	 * @param schema the schema
	 * @return {@code false} if the root, or what it refers to or offers as an
	 * alternative, is something other than an object
	 */
	public static boolean describesObject(JsonNode schema) {
		return SchemaRoots.describesObject(schema);
	}

	/**
	 * Make a schema the only, required property of an object. Its references and
	 * definitions keep their meaning.
	 * @param schemaJson the schema
	 * @param property the name of the property
	 * @return the schema of the object, as compact JSON
	 * @throws GeminiSchemaException if the schema is not JSON or is past a limit
	 */
	public static String wrap(String schemaJson, String property) {
		return SchemaRoots.wrap(schemaJson, property);
	}

}
