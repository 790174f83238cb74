package dev.geminitools.internal.support;

import java.util.Collection;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads and writes JSON without losing nulls or digits.
 */
public final class Json {

	// Strings have no length limit, because a generated image is one long string. The
	// transport already bounds the size of a reply.
	public static final JsonMapper MAPPER = mapper(StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE));

	private Json() {
	}

	public static JsonMapper mapper(StreamReadConstraints.Builder limits) {
		return JsonMapper.builder(JsonFactory.builder().streamReadConstraints(limits.build()).build())
			.enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
			.enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
			.build();
	}

	public static ObjectNode object() {
		return MAPPER.createObjectNode();
	}

	public static ObjectNode object(String name, JsonNode value) {
		return object().set(name, value);
	}

	public static ArrayNode array(Collection<? extends JsonNode> values) {
		return MAPPER.createArrayNode().addAll(values);
	}

	// Null unless the whole text is one JSON value.
	public static @Nullable JsonNode tryRead(String text) {
		try {
			JsonNode value = MAPPER.readTree(text);
			return value.isMissingNode() ? null : value;
		}
		catch (JacksonException | NumberFormatException ex) {
			return null;
		}
	}

	public static String write(Object value) {
		return MAPPER.writeValueAsString(value);
	}

	public static byte[] bytes(JsonNode value) {
		return Utf8.of(write(value));
	}

	// Empty when the member is absent or is not a string.
	public static String string(JsonNode parent, String name) {
		return parent.path(name).stringValue("");
	}

}
