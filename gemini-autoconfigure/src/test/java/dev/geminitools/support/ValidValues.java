package dev.geminitools.support;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Draws values that a schema allows, with optional properties, nulls, awkward strings and
 * long numbers. A stock networknt validator has the last word on each, so the values owe
 * nothing to the checks under test.
 */
public final class ValidValues {

	private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

	private static final JsonMapper MAPPER = JsonMapper.builder()
		.enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.build();

	private static final int ATTEMPTS = 200;

	private static final int MAX_DEPTH = 24;

	private static final List<String> TYPES = List.of("string", "integer", "number", "boolean", "null", "array",
			"object");

	private static final List<String> STRINGS = List.of("plain", "", "3", "true", "null", "{\"a\": 1}", "[1, 2]",
			" padded ", "two\nlines\t\"quoted\" back\\slash", "Zürich 東京 🚀", "{name} $1 %s </b> &amp;", "\0\u2028");

	private static final List<String> NUMBERS = List.of("0", "1", "-7", "42", "0.1", "-2.5", "9007199254740993",
			"123456789012345678901234567890", "3.14159265358979323846264338327", "0.000000000000000000012");

	private final JsonNode root;

	private final Random random;

	private final double optionalShare;

	private ValidValues(JsonNode root, Random random, double optionalShare) {
		this.root = root;
		this.random = random;
		this.optionalShare = optionalShare;
	}

	/**
	 * Draw a value, which is an object unless the schema names another type.
	 * @param schema the original schema
	 * @param seed decides the value
	 * @return the value as it parses from JSON text with {@code BigDecimal} floats, or
	 * nothing if none was found
	 */
	public static Optional<JsonNode> generate(JsonNode schema, long seed) {
		Predicate<JsonNode> valid = judge(schema);
		// Neighbouring seeds would otherwise start with nearly the same draw.
		Random random = new Random(new SplittableRandom(seed).nextLong());
		for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
			ValidValues values = new ValidValues(schema, random, 0.7 / (1 + attempt / 10.0));
			JsonNode value = MAPPER.readTree(values.value(schema, 0).toString());
			if (valid.test(value)) {
				return Optional.of(value);
			}
		}
		return Optional.empty();
	}

	// A schema that its own draft cannot read is mostly one in an older draft's spelling.
	private static Predicate<JsonNode> judge(JsonNode schema) {
		JsonNode undeclared = schema.isObject() ? schema.deepCopy().asObject().without("$schema") : schema;
		return compile(schema, SpecificationVersion.DRAFT_2020_12)
			.or(() -> compile(undeclared, SpecificationVersion.DRAFT_7))
			.or(() -> compile(undeclared, SpecificationVersion.DRAFT_4))
			.<Predicate<JsonNode>>map((compiled) -> (value) -> compiled.validate(value).isEmpty())
			.orElse((value) -> true);
	}

	private static Optional<Schema> compile(JsonNode schema, SpecificationVersion draft) {
		try {
			Schema compiled = SchemaRegistry.withDefaultDialect(draft).getSchema(schema);
			compiled.initializeValidators();
			return Optional.of(compiled);
		}
		catch (SchemaException ex) {
			return Optional.empty();
		}
	}

	private JsonNode value(JsonNode original, int depth) {
		ObjectNode schema = NODES.objectNode();
		merge(original, schema, 0);
		if (schema.has("const")) {
			return schema.path("const");
		}
		if (!schema.path("enum").isEmpty()) {
			return pick(List.copyOf(schema.path("enum").values()));
		}
		return switch ((depth < MAX_DEPTH) ? type(schema, depth) : "null") {
			case "object" -> object(schema, depth);
			case "array" -> array(schema, depth);
			case "string" -> NODES.stringNode(string(schema));
			case "integer" -> NODES.numberNode(number(schema, BigDecimal.ONE).toBigInteger());
			case "number" -> NODES.numberNode(number(schema, BigDecimal.ZERO));
			case "boolean" -> NODES.booleanNode(this.random.nextBoolean());
			default -> NODES.nullNode();
		};
	}

	// Gathers a schema, its reference, its allOf and one branch of each union.
	private void merge(JsonNode schema, ObjectNode merged, int hops) {
		if (hops > MAX_DEPTH) {
			return;
		}
		schema.forEachEntry((keyword, value) -> {
			if (keyword.equals("properties")) {
				value.forEachEntry((name, property) -> merged.withObjectProperty(keyword)
					.withObjectProperty(name)
					.withArrayProperty("allOf")
					.add(property));
			}
			else if (keyword.equals("required")) {
				merged.withArrayProperty(keyword).addAll(value.values());
			}
			else {
				merged.putIfAbsent(keyword, value);
			}
		});
		String reference = schema.path("$ref").stringValue("");
		if (reference.equals("#") || reference.startsWith("#/")) {
			merge(this.root.at(reference.substring(1)), merged, hops + 1);
		}
		schema.path("allOf").forEach((part) -> merge(part, merged, hops + 1));
		for (String union : List.of("anyOf", "oneOf")) {
			if (!schema.path(union).isEmpty()) {
				merge(pick(List.copyOf(schema.path(union).values())), merged, hops + 1);
			}
		}
	}

	private String type(JsonNode schema, int depth) {
		JsonNode type = schema.path("type");
		if (type.isArray() && !type.isEmpty()) {
			return type.path(this.random.nextInt(type.size())).asString("");
		}
		if (TYPES.contains(type.stringValue(""))) {
			return type.stringValue();
		}
		if (depth == 0 || schema.has("properties")) {
			return "object";
		}
		return schema.has("items") ? "array" : pick(TYPES);
	}

	private ObjectNode object(JsonNode schema, int depth) {
		ObjectNode object = NODES.objectNode();
		JsonNode others = schema.path("additionalProperties");
		List<String> required = schema.path("required").valueStream().map((name) -> name.asString("")).toList();
		schema.path("properties").forEachEntry((name, property) -> {
			boolean allowed = property.path("allOf").valueStream().allMatch((part) -> part.booleanValue(true));
			if (required.contains(name) || (allowed && wantsOptional(depth))) {
				object.set(name, value(property, depth + 1));
			}
		});
		required.stream()
			.filter((name) -> !object.has(name))
			.forEach((name) -> object.set(name, value(others, depth + 1)));
		boolean open = others.isObject() || (depth > 0 && !schema.has("properties") && others.booleanValue(true));
		while (open && (object.size() < schema.path("minProperties").intValue(0) || wantsOptional(depth))) {
			object.putIfAbsent("key " + object.size() + string(schema.path("propertyNames")), value(others, depth + 1));
		}
		return object;
	}

	private ArrayNode array(JsonNode schema, int depth) {
		boolean oldTuple = schema.path("items").isArray();
		JsonNode prefix = schema.path(oldTuple ? "items" : "prefixItems");
		JsonNode rest = schema.path(oldTuple ? "additionalItems" : "items");
		int least = Math.max(prefix.size(), schema.path("minItems").intValue(0));
		int spare = (prefix.isEmpty() && wantsOptional(depth - 1)) ? 1 + this.random.nextInt(2) : 0;
		ArrayNode array = NODES.arrayNode();
		while (array.size() < Math.min(least + spare, schema.path("maxItems").intValue(Integer.MAX_VALUE))) {
			array.add(value(prefix.optional(array.size()).orElse(rest), depth + 1));
		}
		return array;
	}

	private String string(JsonNode schema) {
		if (schema.path("pattern").isString()) {
			try {
				return MatchingStrings.draw(schema.path("pattern").stringValue(), this.random);
			}
			catch (PatternSyntaxException ex) {
				return pick(STRINGS);
			}
		}
		// Drafts before 2019-09 assert formats.
		String text = switch (schema.path("format").stringValue("")) {
			case "date" -> "2024-02-29";
			case "date-time" -> "2024-02-29T23:59:58Z";
			case "email" -> "someone@example.com";
			case "hostname" -> "example.com";
			case "ipv4" -> "192.0.2.1";
			case "ipv6" -> "2001:db8::1";
			case "uri", "uri-reference" -> "https://example.com/a?b=c%20d";
			case "uuid" -> "123e4567-e89b-42d3-a456-426614174000";
			default -> pick(STRINGS);
		};
		int missing = schema.path("minLength").intValue(0) - text.codePointCount(0, text.length());
		return (text + "x".repeat(Math.max(0, missing))).codePoints()
			.limit(schema.path("maxLength").intValue(Integer.MAX_VALUE))
			.mapToObj(Character::toString)
			.collect(Collectors.joining());
	}

	private BigDecimal number(JsonNode schema, BigDecimal defaultStep) {
		BigDecimal step = schema.path("multipleOf").decimalValue(defaultStep);
		BigDecimal margin = (step.signum() > 0) ? step : new BigDecimal("0.000000000000000000001");
		BigDecimal number = new BigDecimal(pick(NUMBERS));
		number = limit(schema, "minimum", "exclusiveMinimum", margin).map(number::max).orElse(number);
		number = limit(schema, "maximum", "exclusiveMaximum", margin.negate()).map(number::min).orElse(number);
		return (step.signum() > 0) ? number.divide(step, 0, RoundingMode.HALF_UP).multiply(step) : number;
	}

	private static Optional<BigDecimal> limit(JsonNode schema, String inclusive, String exclusive, BigDecimal inward) {
		BigDecimal offset = schema.path(exclusive).booleanValue(false) ? inward : BigDecimal.ZERO;
		return schema.path(exclusive)
			.decimalValueOpt()
			.map(inward::add)
			.or(() -> schema.path(inclusive).decimalValueOpt().map(offset::add));
	}

	private boolean wantsOptional(int depth) {
		return this.random.nextDouble() < this.optionalShare / Math.max(1, depth - 1);
	}

	private <T> T pick(List<T> options) {
		return options.get(this.random.nextInt(options.size()));
	}

}
