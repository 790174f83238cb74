package dev.geminitools.internal.validation;

import java.util.List;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Lets every property and element of a schema be {@code null}. Spring AI's schema for an
 * answer allows no {@code null}, although its binder takes one.
 */
public final class NullTolerance {

	private static final List<String> HOLD_VALUES = List.of("properties", "patternProperties");

	private static final List<String> HOLD_A_VALUE = List.of("items", "additionalProperties");

	private static final List<String> HOLD_SCHEMAS = List.of("$defs", "definitions", "allOf", "anyOf", "oneOf");

	private static final List<String> MAY_REFUSE_NULL = List.of("enum", "const", "$ref", "allOf", "anyOf", "oneOf",
			"not");

	private NullTolerance() {
	}

	public static JsonNode of(JsonNode schema) {
		JsonNode copy = schema.deepCopy();
		loosenMembers(copy);
		return copy;
	}

	private static void loosenMembers(JsonNode schema) {
		HOLD_SCHEMAS.forEach((keyword) -> schema.path(keyword).forEach(NullTolerance::loosenMembers));
		HOLD_VALUES.forEach((keyword) -> schema.path(keyword).forEach(NullTolerance::loosen));
		HOLD_A_VALUE.forEach((keyword) -> loosen(schema.path(keyword)));
	}

	private static void loosen(JsonNode member) {
		if (!(member instanceof ObjectNode schema)) {
			return;
		}
		loosenMembers(schema);
		if (schema.path("type").isString() && MAY_REFUSE_NULL.stream().noneMatch(schema::has)) {
			schema.set("type", schema.arrayNode().add(schema.get("type")).add("null"));
		}
		else {
			ObjectNode strict = Json.object().setAll(schema);
			schema.removeAll().putArray("anyOf").add(strict).addObject().put("type", "null");
		}
	}

}
