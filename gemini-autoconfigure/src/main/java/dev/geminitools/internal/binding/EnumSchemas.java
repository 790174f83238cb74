package dev.geminitools.internal.binding;

import java.time.Month;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The spellings that bind to an enum's constants.
 */
final class EnumSchemas {

	private EnumSchemas() {
	}

	static ObjectNode of(Class<?> type) {
		ObjectNode written = listing(type, EnumSchemas::valueOf);
		// Jackson writes a month's number, and also reads the name that Spring AI shows.
		return (type != Month.class) ? written
				: ScalarSchemas.either(listing(type, (constant) -> written.stringNode(constant.name())), written);
	}

	static ObjectNode ofKey(Class<?> type) {
		return listing(type, EnumSchemas::keyOf);
	}

	private static ObjectNode listing(Class<?> type, Function<Enum<?>, JsonNode> spelling) {
		List<JsonNode> values = Arrays.stream(type.getEnumConstants())
			.map((constant) -> spelling.apply((Enum<?>) constant))
			.distinct()
			.toList();
		ObjectNode schema = ScalarSchemas.any();
		if (values.stream().allMatch(JsonNode::isString)) {
			schema.put("type", "string");
		}
		else if (values.stream().allMatch(JsonNode::isIntegralNumber)) {
			schema.put("type", "integer");
		}
		schema.putArray("enum").addAll(values);
		return schema;
	}

	// What Jackson writes for a constant, unless it would not read that back.
	private static JsonNode valueOf(Enum<?> constant) {
		JsonMapper mapper = JavaValues.mapper();
		JsonNode written = mapper.valueToTree(constant);
		try {
			boolean readBack = constant.equals(mapper.treeToValue(written, constant.getDeclaringClass()));
			return readBack ? written : mapper.stringNode(constant.name());
		}
		catch (JacksonException ex) {
			return mapper.stringNode(constant.name());
		}
	}

	private static JsonNode keyOf(Enum<?> constant) {
		JsonMapper mapper = JavaValues.mapper();
		return mapper.stringNode(mapper.valueToTree(Map.of(constant, 0)).propertyNames().iterator().next());
	}

}
