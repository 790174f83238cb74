package dev.geminitools.internal.validation;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.schema.Keywords;

/**
 * The keywords that test a single value. Numbers are compared exactly and no exponent is
 * ever expanded, whereas the validator's own keywords go through {@code long} and
 * {@code double}.
 */
final class Assertions {

	static final List<String> KEYWORDS = List.of("type", "enum", "const", "minimum", "maximum", "exclusiveMinimum",
			"exclusiveMaximum", "multipleOf", "uniqueItems", LinkedSchema.NEVER);

	private Assertions() {
	}

	static Predicate<JsonNode> of(String keyword, JsonNode rule) {
		return switch (keyword) {
			case "type" -> type(rule);
			case "enum" -> oneOf(rule);
			case "const" -> oneOf(List.of(rule));
			case "minimum" -> bound(rule, (order) -> order >= 0);
			case "maximum" -> bound(rule, (order) -> order <= 0);
			case "exclusiveMinimum" -> bound(rule, (order) -> order > 0);
			case "exclusiveMaximum" -> bound(rule, (order) -> order < 0);
			case "multipleOf" -> multipleOf(rule);
			case "uniqueItems" -> uniqueItems(rule);
			case LinkedSchema.NEVER -> (value) -> false;
			default -> throw new IllegalArgumentException(keyword + " is not an assertion");
		};
	}

	private static boolean isInteger(JsonNode value) {
		return value.isIntegralNumber()
				|| (Keywords.isFinite(value) && isMultiple(value.decimalValue(), BigDecimal.ONE));
	}

	private static Predicate<JsonNode> type(JsonNode names) {
		return names.valueStream().map((name) -> type(name.stringValue())).reduce(Predicate::or).orElseThrow();
	}

	private static Predicate<JsonNode> type(String name) {
		return switch (name) {
			case "array" -> JsonNode::isArray;
			case "boolean" -> JsonNode::isBoolean;
			case "integer" -> Assertions::isInteger;
			case "number" -> JsonNode::isNumber;
			case "object" -> JsonNode::isObject;
			case "string" -> JsonNode::isString;
			default -> JsonNode::isNull;
		};
	}

	private static Predicate<JsonNode> oneOf(Iterable<JsonNode> values) {
		Set<Object> allowed = new HashSet<>();
		values.forEach((value) -> allowed.add(comparable(value)));
		boolean scalars = allowed.stream().noneMatch((value) -> value instanceof List || value instanceof Map);
		return (value) -> !(scalars && value.isContainer()) && allowed.contains(comparable(value));
	}

	private static Predicate<JsonNode> bound(JsonNode rule, IntPredicate accepts) {
		BigDecimal limit = rule.decimalValue();
		return (value) -> !Keywords.isFinite(value) || accepts.test(value.decimalValue().compareTo(limit));
	}

	private static Predicate<JsonNode> multipleOf(JsonNode rule) {
		return (value) -> !Keywords.isFinite(value) || isMultiple(value.decimalValue(), rule.decimalValue());
	}

	private static boolean isMultiple(BigDecimal value, BigDecimal step) {
		BigInteger digits = value.unscaledValue();
		BigInteger divisor = step.unscaledValue();
		long shift = (long) step.scale() - value.scale();
		if (shift >= 0) {
			return digits.multiply(BigInteger.TEN.modPow(BigInteger.valueOf(shift), divisor))
				.mod(divisor)
				.signum() == 0;
		}
		return digits.signum() == 0 || (-shift < value.precision()
				&& digits.mod(divisor.multiply(BigInteger.TEN.pow((int) -shift))).signum() == 0);
	}

	private static Predicate<JsonNode> uniqueItems(JsonNode rule) {
		return (value) -> !rule.booleanValue() || !value.isArray()
				|| value.valueStream().map(Assertions::comparable).distinct().count() == value.size();
	}

	// A form of the value in which 1 equals 1.0, at any depth.
	private static Object comparable(JsonNode value) {
		if (value.isArray()) {
			return value.valueStream().map(Assertions::comparable).toList();
		}
		if (value.isObject()) {
			Map<String, Object> members = new HashMap<>();
			value.forEachEntry((name, member) -> members.put(name, comparable(member)));
			return members;
		}
		if (!Keywords.isFinite(value)) {
			return value;
		}
		// Stripping zeros from the number itself could overflow its scale.
		BigDecimal number = value.decimalValue();
		BigDecimal digits = new BigDecimal(number.unscaledValue()).stripTrailingZeros();
		return new Decimal(digits.unscaledValue(), (number.signum() != 0) ? (long) digits.scale() + number.scale() : 0);
	}

	private record Decimal(BigInteger digits, long scale) {
	}

}
