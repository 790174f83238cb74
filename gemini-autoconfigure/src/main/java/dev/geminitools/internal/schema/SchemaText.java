package dev.geminitools.internal.schema;

import java.nio.charset.StandardCharsets;

import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.support.Json;

/**
 * Reads and writes the text of a schema, within the limits on its size.
 */
public final class SchemaText {

	private static final int MAX_LENGTH = 2_000_000;

	public static final int MAX_NESTING = 256;

	private static final JsonMapper MAPPER = Json.mapper(StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING));

	private SchemaText() {
	}

	// Keeps key order and every digit. Blank text means {}.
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
			throw hugeExponent();
		}
		catch (JacksonException ex) {
			// From 3.1.9 on, Jackson wraps the NumberFormatException.
			if (ex.getCause() instanceof NumberFormatException) {
				throw hugeExponent();
			}
			TokenStreamLocation at = ex.getLocation();
			String place = (at != null) ? " at line " + at.getLineNr() + ", column " + at.getColumnNr() : "";
			throw new GeminiSchemaException("is not valid JSON" + place + ": " + ex.getOriginalMessage());
		}
	}

	public static String write(JsonNode schema) {
		// Only the UTF-8 writer escapes a lone surrogate, which no request could carry.
		return new String(MAPPER.writeValueAsBytes(schema), StandardCharsets.UTF_8);
	}

	private static GeminiSchemaException hugeExponent() {
		return new GeminiSchemaException("holds a number whose exponent is out of range");
	}

}
