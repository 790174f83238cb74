package dev.geminitools.test;

import java.util.Base64;
import java.util.List;
import java.util.function.BiFunction;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * JSON as Gemini reads it: numbers are exact, and a field may be spelt in snake case.
 */
final class Json {

	static final JsonMapper MAPPER = JsonMapper.builder()
		.enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
		.build();

	private Json() {
	}

	static ObjectNode object() {
		return MAPPER.createObjectNode();
	}

	static ObjectNode parseObject(String json, String what) {
		String problem = what + " must be a JSON object, but is: ";
		try {
			if (MAPPER.readTree(json) instanceof ObjectNode object) {
				return object;
			}
			throw new IllegalArgumentException(problem + json);
		}
		catch (JacksonException ex) {
			throw new IllegalArgumentException(problem + json, ex);
		}
	}

	static JsonNode field(JsonNode node, String camelCase) {
		return node.path(node.has(camelCase) ? camelCase : snakeCase(camelCase));
	}

	static boolean has(JsonNode node, String camelCase) {
		JsonNode value = field(node, camelCase);
		return !value.isMissingNode() && !value.isNull();
	}

	static String text(JsonNode node, String camelCase) {
		return field(node, camelCase).stringValue("");
	}

	// A single object stands for a list of one.
	static List<JsonNode> list(JsonNode node, String camelCase) {
		JsonNode value = field(node, camelCase);
		return value.isObject() ? List.of(value) : value.valueStream().toList();
	}

	// Copies a tree from the top down, with each node replaced by what the change makes
	// of its JSON path and itself.
	static JsonNode rewrite(JsonNode root, BiFunction<String, JsonNode, JsonNode> change) {
		return rewrite("$", root, change);
	}

	private static JsonNode rewrite(String path, JsonNode original, BiFunction<String, JsonNode, JsonNode> change) {
		JsonNode node = change.apply(path, original);
		if (node.isObject()) {
			ObjectNode copy = object();
			node.forEachEntry((name, child) -> copy.set(name, rewrite(path + "." + name, child, change)));
			return copy;
		}
		if (node.isArray()) {
			ArrayNode copy = MAPPER.createArrayNode();
			node.forEach((child) -> copy.add(rewrite(path + "[" + copy.size() + "]", child, change)));
			return copy;
		}
		return node;
	}

	// Gemini reads both base64 alphabets.
	static byte[] bytes(String base64) {
		return Base64.getDecoder().decode(base64.replace('-', '+').replace('_', '/'));
	}

	static String snakeCase(String camelCase) {
		StringBuilder snake = new StringBuilder();
		for (int i = 0; i < camelCase.length(); i++) {
			char letter = camelCase.charAt(i);
			snake.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toLowerCase(letter));
		}
		return snake.toString();
	}

}
