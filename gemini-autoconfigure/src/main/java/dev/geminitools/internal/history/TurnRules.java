package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.util.Assert;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Finds damage in a stored turn that would make Gemini refuse every later request of the
 * conversation. Each method throws an {@link IllegalArgumentException} for it.
 */
final class TurnRules {

	private static final String FUNCTION_RESPONSE = "functionResponse";

	private static final Set<String> ANNOTATIONS = Set.of("thought", Parts.SIGNATURE, "partMetadata");

	private static final Set<String> OBJECT_KINDS = Set.of(Parts.FUNCTION_CALL, FUNCTION_RESPONSE, "inlineData",
			"fileData", "executableCode", "codeExecutionResult", "toolCall", "toolResponse");

	private TurnRules() {
	}

	static ObjectNode object(JsonNode value) {
		Assert.isTrue(value.isObject(), "A value is no object");
		return (ObjectNode) value;
	}

	// A member that is absent counts as an empty array.
	static List<ObjectNode> objects(JsonNode array) {
		Assert.isTrue(array.isArray() || array.isMissingNode(), "A value is no array");
		return array.valueStream().map(TurnRules::object).collect(Collectors.toCollection(ArrayList::new));
	}

	static String string(JsonNode owner, String name) {
		String value = Json.string(owner, name);
		Assert.hasLength(value, "A string is missing");
		return value;
	}

	// A part of an unknown kind passes, since Gemini may add kinds.
	static void requirePart(ObjectNode part) {
		Assert.isTrue(!part.has(FUNCTION_RESPONSE), "A response is in a model's turn");
		Assert.isTrue(!ANNOTATIONS.containsAll(part.propertyNames()), "A part has no data");
		Assert.isTrue(!part.has("text") || part.get("text").isString(), "A text is no string");
		Assert.isTrue(!part.has("thought") || part.get("thought").isBoolean(), "A thought's mark is no boolean");
		OBJECT_KINDS.stream().filter(part::has).forEach((kind) -> object(part.get(kind)));
		if (part.has(Parts.SIGNATURE)) {
			Base64.getDecoder().decode(string(part, Parts.SIGNATURE).replace('-', '+').replace('_', '/'));
		}
		if (part.get(Parts.FUNCTION_CALL) instanceof ObjectNode call) {
			string(call, "name");
			Assert.isTrue(!call.hasNonNull("id") || call.get("id").isString(), "An id is no string");
			Assert.isTrue(!call.hasNonNull("args") || call.get("args").isObject(), "Arguments are no object");
		}
		if (Parts.isMedia(part)) {
			ObjectNode media = MediaParts.dataOwner(part);
			JsonNode data = media.path(MediaParts.dataName(part));
			Assert.isTrue(data.isString() || data.isBinary(), "A medium has no data");
			MimeType.valueOf(media.has("mimeType") ? string(media, "mimeType") : MimeTypeUtils.ALL_VALUE);
		}
	}

	// A call's signature covers its id.
	static void requireIdOf(@Nullable ToolCall given, JsonNode part) {
		Assert.isTrue(
				given == null || LocalIds.isLocal(given.id())
						|| given.id().equals(Json.string(part.path(Parts.FUNCTION_CALL), "id")),
				"A call has another id");
	}

	// Each rejected call must be answered in the next content.
	static void requireExchange(List<ObjectNode> contents) {
		List<JsonNode> unanswered = List.of();
		for (ObjectNode content : contents) {
			List<ObjectNode> parts = objects(content.path("parts"));
			Assert.notEmpty(parts, "A content has no parts");
			String role = string(content, "role");
			List<JsonNode> responses = parts.stream()
				.filter((part) -> part.has(FUNCTION_RESPONSE))
				.<JsonNode>map((part) -> {
					object(part.get(FUNCTION_RESPONSE).path("response"));
					return Parts.responseTo(Json.object(Parts.FUNCTION_CALL, part.get(FUNCTION_RESPONSE)),
							Json.object());
				})
				.toList();
			Assert.isTrue(responses.equals(unanswered), "The responses do not fit the calls");
			parts.stream().filter((part) -> !part.has(FUNCTION_RESPONSE)).forEach(TurnRules::requirePart);
			unanswered = parts.stream()
				.filter(Parts::isCall)
				.<JsonNode>map((call) -> Parts.responseTo(call, Json.object()))
				.toList();
			Assert.isTrue(
					Parts.MODEL.equals(role) ? responses.isEmpty() : Parts.USER.equals(role) && unanswered.isEmpty(),
					"A content has the wrong role");
		}
		Assert.isTrue(unanswered.isEmpty(), "A call has no response");
	}

}
