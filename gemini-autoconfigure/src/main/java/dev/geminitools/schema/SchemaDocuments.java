package dev.geminitools.schema;

import java.nio.charset.StandardCharsets;

import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.error.GeminiSchemaException;

/**
 * Reads and reshapes whole JSON Schema documents.
 *
 * @since 0.1.0
 */
public final class SchemaDocuments {

	static final int MAX_LENGTH = 2_000_000;

	static final int MAX_NESTING = 256;

	private static final JsonMapper MAPPER = JsonMapper
		.builder(JsonFactory.builder()
			.streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
			.build())
		.enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
		.enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
		.build();

	private SchemaDocuments() {
	}

	/**
	 * Parse a schema, keeping key order and every digit of its numbers.
	 * @param json the schema, where blank means <code>{}</code>
	 * @return a tree that the caller owns
	 * @throws GeminiSchemaException if the text is not one JSON value or is past a limit
	 */
	public static JsonNode parse(String json) {
		if (json.length() > MAX_LENGTH) {
			throw new GeminiSchemaException("has " + json.length() + " characters, and the limit is " + MAX_LENGTH);
		}
		try {
			return json.isBlank() ? MAPPER.createObjectNode() : MAPPER.readTree(json);
		}
		catch (StreamConstraintsException ex) {
			throw new GeminiSchemaException(
					"is past a limit: " + ex.getOriginalMessage().replaceAll(", from `.*`", ""));
		}
		catch (NumberFormatException ex) {
			throw new GeminiSchemaException("holds a number whose exponent is out of range");
		}
		catch (JacksonException ex) {
			TokenStreamLocation at = ex.getLocation();
			String place = (at != null) ? " at line " + at.getLineNr() + ", column " + at.getColumnNr() : "";
			throw new GeminiSchemaException("is not valid JSON" + place + ": " + ex.getOriginalMessage());
		}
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
		return "object".equals(schema.path("type").stringValue(null))
				|| RootType.isObject(new SchemaReader(schema).root());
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
		return write(SchemaWrapper.wrap(parse(schemaJson), property));
	}

	static String write(JsonNode schema) {
		// Only the UTF-8 writer escapes a lone surrogate, which no request could carry.
		return new String(MAPPER.writeValueAsBytes(schema), StandardCharsets.UTF_8);
	}

}
