package dev.geminitools.internal.binding;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * The keywords that Swagger's annotations state. A {@code name} is not one of them:
 * Jackson would not bind it.
 */
final class SwaggerKeywords {

	private SwaggerKeywords() {
	}

	static void addOfType(@Nullable Schema annotation, ObjectNode schema) {
		if (annotation == null) {
			return;
		}
		putText(schema, "title", annotation.title());
		putText(schema, "description", annotation.description());
		if (annotation.additionalProperties() == Schema.AdditionalPropertiesValue.TRUE
				&& schema.path("additionalProperties").isBoolean()) {
			schema.put("additionalProperties", true);
		}
	}

	// The content argument is the value's class, or that of a list's or a map's elements.
	static void addOfProperty(AnnotatedSource source, Class<?> content, ObjectNode schema, JsonBinder binder) {
		Schema annotation = source.get(Schema.class);
		if (annotation != null) {
			putText(schema, "title", annotation.title());
			if (!annotation.defaultValue().isEmpty()) {
				schema.set("default", literal(annotation.defaultValue(), schema));
			}
			ObjectNode element = (schema.get("items") instanceof ObjectNode items) ? items : schema;
			addRules(annotation, content, element, binder);
		}
		ArraySchema array = source.get(ArraySchema.class);
		if (array != null && schema.get("items") instanceof ObjectNode items) {
			putText(schema, "description", array.arraySchema().description());
			putCount(schema, "minItems", array.minItems());
			putCount(schema, "maxItems", array.maxItems());
			if (array.uniqueItems()) {
				schema.put("uniqueItems", true);
			}
			putText(items, "description", array.schema().description());
			addRules(array.schema(), content, items, binder);
		}
	}

	static List<Class<?>> statedTypes(@Nullable Schema annotation) {
		if (annotation == null) {
			return List.of();
		}
		return Stream.of(new Class<?>[] { annotation.implementation() }, annotation.anyOf(), annotation.oneOf())
			.<Class<?>>flatMap(Stream::of)
			.filter((type) -> type != Void.class)
			.toList();
	}

	private static void addRules(Schema annotation, Class<?> content, ObjectNode element, JsonBinder binder) {
		putCount(element, "minProperties", annotation.minProperties());
		putCount(element, "maxProperties", annotation.maxProperties());
		ObjectNode schema = (element.get("additionalProperties") instanceof ObjectNode entry) ? entry : element;
		putText(schema, "format", annotation.format());
		// On a date, people give a pattern such as yyyy-MM-dd, which is no regex and
		// would match no value.
		if (!ObjectSchemas.isTime(content) || !annotation.pattern().matches("[^\\\\{}*+]*")) {
			putText(schema, "pattern", annotation.pattern());
		}
		putCount(schema, "minLength", annotation.minLength());
		putCount(schema, "maxLength", annotation.maxLength());
		if (!annotation.minimum().isEmpty()) {
			schema.put(annotation.exclusiveMinimum() ? "exclusiveMinimum" : "minimum",
					new BigDecimal(annotation.minimum()));
		}
		if (!annotation.maximum().isEmpty()) {
			schema.put(annotation.exclusiveMaximum() ? "exclusiveMaximum" : "maximum",
					new BigDecimal(annotation.maximum()));
		}
		if (annotation.multipleOf() != 0) {
			schema.put("multipleOf", BigDecimal.valueOf(annotation.multipleOf()));
		}
		List<String> allowed = List.of(annotation.allowableValues());
		// allowableValues can narrow an enum's spellings, but cannot add one.
		List<JsonNode> values = (content.isEnum() && !allowed.isEmpty()) ? EnumSchemas.of(content, binder)
			.path("enum")
			.valueStream()
			.filter((value) -> allowed.contains(value.asString("")))
			.toList() : allowed.stream().map((value) -> literal(value, schema)).toList();
		if (!values.isEmpty()) {
			schema.putArray("enum").addAll(values);
		}
	}

	// The annotation has strings only, also for a number or a boolean.
	private static JsonNode literal(String text, ObjectNode schema) {
		boolean parsed = List.of("integer", "number", "boolean").contains(schema.path("type").stringValue(""));
		return Objects.requireNonNullElse(parsed ? Json.tryRead(text) : null, schema.stringNode(text));
	}

	private static void putText(ObjectNode schema, String keyword, String text) {
		if (!text.isEmpty()) {
			schema.put(keyword, text);
		}
	}

	// An attribute that is not set has the value zero, or the least or greatest int.
	private static void putCount(ObjectNode schema, String keyword, int count) {
		if (count > 0 && count < Integer.MAX_VALUE) {
			schema.put(keyword, count);
		}
	}

}
