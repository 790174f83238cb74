package dev.geminitools.tool;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.binding.JavaValues;
import dev.geminitools.internal.support.Json;

/**
 * Makes random values that a schema allows, with a liking for its edges.
 */
final class AllowedValues {

	private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

	private static final List<String> TEXTS = List.of("", " ", "a", "é", "天", "😀", "null", "true", "false",
			"{\"a\":1}", "0", "-0", "007", "127", "128", "255", "-128", "-129", "32767", "32768", "2147483647",
			"2147483648", "-2147483648", "9223372036854775807", "9223372036854775808", "P1Y", "P3W", "P1DT2.5S",
			"-PT5M", "24:00", "Z", "+18:01", "--02-29", "--02-30", "2000-02-29T00:00", "1900-02-29T00:00",
			"2030-04-31T00:00");

	private final JsonNode root;

	private final Random random;

	AllowedValues(JsonNode root, Random random) {
		this.root = root;
		this.random = random;
	}

	JsonNode next() {
		return value(this.root, 0);
	}

	private JsonNode value(JsonNode schema, int depth) {
		if (schema.has("$ref")) {
			return value(this.root.at(schema.get("$ref").asString().substring(1)), depth);
		}
		if (schema.has("anyOf")) {
			return value(pick(schema.get("anyOf")), depth);
		}
		if (schema.has("allOf")) {
			return value(schema.get("allOf").get(0), depth);
		}
		if (schema.has("enum") || schema.has("const")) {
			return schema.has("enum") ? pick(schema.get("enum")) : schema.get("const");
		}
		JsonNode type = schema.path("type").isArray() ? pick(schema.get("type")) : schema.path("type");
		return switch (type.asString("")) {
			case "object" -> object(schema, depth + 1);
			case "array" -> array(schema, depth + 1);
			case "string" -> NODES.stringNode(string(schema));
			case "integer", "number" -> number(schema, "integer".equals(type.asString()));
			case "boolean" -> NODES.booleanNode(this.random.nextBoolean());
			case "null" -> NODES.nullNode();
			default -> pick(JavaValues.parse("[null, 1.5, \"\", [true], {\"a\": null}]"));
		};
	}

	private JsonNode object(JsonNode schema, int depth) {
		ObjectNode object = NODES.objectNode();
		List<String> required = schema.path("required").valueStream().map(JsonNode::asString).toList();
		schema.path("properties").forEachEntry((name, property) -> {
			if (required.contains(name) || size(depth) > 0) {
				object.set(name, value(property, depth));
			}
		});
		JsonNode names = schema.has("propertyNames") ? schema.get("propertyNames")
				: Json.object().put("type", "string");
		for (int i = schema.path("additionalProperties").isObject() ? size(depth) : 0; i > 0; i--) {
			object.set(value(names, depth).asString(), value(schema.get("additionalProperties"), depth));
		}
		return object;
	}

	private JsonNode array(JsonNode schema, int depth) {
		ArrayNode array = NODES.arrayNode();
		schema.path("prefixItems").forEach((item) -> array.add(value(item, depth)));
		for (int i = schema.has("items") ? size(depth) : 0; i > 0; i--) {
			array.add(value(schema.get("items"), depth));
		}
		return array;
	}

	private JsonNode number(JsonNode schema, boolean whole) {
		BigDecimal low = schema.path("minimum").asDecimal(new BigDecimal("-1e40"));
		BigDecimal high = schema.path("maximum").asDecimal(new BigDecimal("1e40"));
		double share = pick(List.of(0.0, 1.0, this.random.nextDouble()));
		BigDecimal number = low.add(high.subtract(low).multiply(BigDecimal.valueOf(share)));
		// 3.0 is an integer too.
		return JavaValues.parse(whole ? number.toBigInteger() + pick(List.of("", ".0")) : number.toString());
	}

	private String string(JsonNode schema) {
		LocalDate date = LocalDate.of(1, 1, 1).plusDays(this.random.nextInt(3_650_000));
		return switch (schema.path("format").asString("")) {
			case "date" -> date.toString();
			case "date-time" -> date + "T23:59:59" + pick(List.of("Z", ".5Z", "+05:30", ".123456789-11:00"));
			case "uuid" -> new UUID(this.random.nextLong(), this.random.nextLong()).toString();
			case "uri" -> pick(List.of("https://example.com/a%20b?c#d", "urn:isbn:1", "mailto:a@example.com"));
			default -> Stream
				.generate(
						() -> this.random.nextBoolean() ? pick(TEXTS) : mutated(schema.at("/examples/0").asString("")))
				.filter(Pattern.compile(schema.path("pattern").asString("")).asPredicate())
				.filter((text) -> text.codePoints().count() <= schema.path("maxLength").asInt(Integer.MAX_VALUE))
				.findFirst()
				.orElseThrow();
		};
	}

	private String mutated(String example) {
		return Pattern.compile("\\d")
			.matcher(example)
			.replaceAll((digit) -> (this.random.nextInt(3) > 0) ? digit.group()
					: pick(List.of(String.valueOf(this.random.nextInt(10)), "9", "9".repeat(this.random.nextInt(20)))));
	}

	private int size(int depth) {
		return (depth < 6) ? this.random.nextInt(3) : 0;
	}

	private JsonNode pick(JsonNode array) {
		return array.get(this.random.nextInt(array.size()));
	}

	private <T> T pick(List<T> choices) {
		return choices.get(this.random.nextInt(choices.size()));
	}

}
