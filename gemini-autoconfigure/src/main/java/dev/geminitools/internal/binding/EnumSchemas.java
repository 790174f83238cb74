package dev.geminitools.internal.binding;

import java.lang.reflect.Modifier;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * The spellings that bind to an enum's constants.
 */
final class EnumSchemas {

	private static final Log logger = LogFactory.getLog(EnumSchemas.class);

	private EnumSchemas() {
	}

	static ObjectNode of(Class<?> type, JsonBinder binder) {
		JsonMapper mapper = binder.mapper();
		Function<JsonNode, Object> reader = (spelling) -> mapper.treeToValue(spelling, type);
		ObjectNode written = listing(type,
				(constant) -> Stream.concat(Stream.of(mapper.<JsonNode>valueToTree(constant)), guesses(constant)),
				reader);
		// Jackson writes a month's number, and also reads the name that Spring AI shows.
		return (type != Month.class) ? written
				: ScalarSchemas.either(listing(type, EnumSchemas::guesses, reader), written);
	}

	static ObjectNode ofKey(Class<?> type, JsonBinder binder) {
		JsonMapper mapper = binder.mapper();
		JavaType map = mapper.getTypeFactory().constructMapType(Map.class, type, Object.class);
		return listing(type,
				(constant) -> Stream
					.concat(Stream.of(binder.writtenKey(constant)), guesses(constant).map(JsonNode::asString))
					.map(mapper::stringNode),
				(key) -> mapper.<Map<?, ?>>treeToValue(Json.object(key.asString(), key), map)
					.keySet()
					.iterator()
					.next());
	}

	// A @JsonCreator without a @JsonValue may read any of these spellings, and only its
	// code tells which.
	@SuppressWarnings("EnumOrdinal")
	private static Stream<JsonNode> guesses(Enum<?> constant) {
		Stream<Object> codes = Stream.of(constant.getDeclaringClass().getDeclaredFields())
			.filter((field) -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
			.flatMap((field) -> Stream.ofNullable(ReflectionUtils.getField(field, constant)))
			.filter((code) -> code instanceof String || code instanceof Number || code instanceof Character);
		return Stream
			.concat(Stream.concat(Stream.of(constant.name(), constant.toString()), codes),
					Stream.of(constant.name().toLowerCase(Locale.ROOT), constant.ordinal()))
			.map(Json.MAPPER::valueToTree);
	}

	private static ObjectNode listing(Class<?> type, Function<Enum<?>, Stream<JsonNode>> spellings,
			Function<JsonNode, Object> reader) {
		List<JsonNode> values = new ArrayList<>();
		for (Object constant : type.getEnumConstants()) {
			spellings.apply((Enum<?>) constant)
				.filter((spelling) -> readsAs(constant, spelling, reader))
				.findFirst()
				.ifPresentOrElse(values::add,
						() -> logger.warn("No JSON is known that Jackson reads as " + type.getName() + "." + constant
								+ ", so Gemini is not shown it. Give the enum a @JsonValue."));
		}
		ObjectNode schema = ScalarSchemas.any();
		if (values.isEmpty()) {
			return schema;
		}
		if (values.stream().allMatch(JsonNode::isString)) {
			schema.put("type", "string");
		}
		else if (values.stream().allMatch(JsonNode::isIntegralNumber)) {
			schema.put("type", "integer");
		}
		schema.putArray("enum").addAll(values);
		return schema;
	}

	private static boolean readsAs(Object constant, JsonNode spelling, Function<JsonNode, Object> reader) {
		try {
			return constant.equals(reader.apply(spelling));
		}
		catch (RuntimeException ex) {
			return false;
		}
	}

}
