package dev.geminitools.internal.history;

import java.util.List;
import java.util.function.Predicate;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Makes and recognises the parts of Gemini's contents.
 */
public final class Parts {

	public static final String USER = "user";

	public static final String MODEL = "model";

	public static final String FUNCTION_CALL = "functionCall";

	public static final String SIGNATURE = "thoughtSignature";

	private Parts() {
	}

	public static ObjectNode content(String role, List<? extends JsonNode> parts) {
		return Json.object("parts", Json.array(parts)).put("role", role);
	}

	public static ObjectNode userContent(String text) {
		return content(USER, List.of(text(text)));
	}

	public static ObjectNode text(String text) {
		return Json.object().put("text", text);
	}

	// Echoes the call's name, and its id only if it has one.
	public static ObjectNode responseTo(JsonNode callPart, JsonNode response) {
		JsonNode call = callPart.path(FUNCTION_CALL);
		ObjectNode functionResponse = Json.object();
		if (call.hasNonNull("id")) {
			functionResponse.set("id", call.get("id"));
		}
		functionResponse.put("name", Json.string(call, "name")).set("response", response);
		return Json.object("functionResponse", functionResponse);
	}

	public static ObjectNode error(String message) {
		return Json.object().put("error", message);
	}

	public static boolean isCall(JsonNode part) {
		return part.path(FUNCTION_CALL).isObject();
	}

	public static boolean isThought(JsonNode part) {
		return part.path("thought").booleanValue(false);
	}

	public static boolean isAnswerText(JsonNode part) {
		return part.path("text").isString() && !isThought(part) && !isCall(part);
	}

	// An image that the model drew while thinking is no part of its answer.
	public static boolean isMedia(JsonNode part) {
		return !isThought(part) && (part.has("inlineData") || part.has("fileData"));
	}

	public static boolean isServerSide(JsonNode part) {
		return part.has("toolCall") || part.has("toolResponse");
	}

	// An empty text or thought without a signature, which says nothing.
	static boolean isBlank(JsonNode part) {
		return "".equals(part.path("text").stringValue(null)) && !part.has(SIGNATURE);
	}

	// Returns the parts of those contents whose role is model.
	static List<JsonNode> ofModel(List<? extends JsonNode> contents) {
		return contents.stream()
			.filter((content) -> MODEL.equals(Json.string(content, "role")))
			.flatMap((content) -> content.path("parts").valueStream())
			.toList();
	}

	// A content that is left without parts goes too, since Gemini would refuse it.
	static List<ObjectNode> without(List<? extends JsonNode> contents, Predicate<JsonNode> unwanted) {
		return contents.stream()
			.map((content) -> content(Json.string(content, "role"),
					content.path("parts").valueStream().filter(unwanted.negate()).toList()))
			.filter((content) -> !content.path("parts").isEmpty())
			.toList();
	}

	public static String thoughts(List<JsonNode> parts) {
		StringBuilder text = new StringBuilder();
		for (JsonNode part : parts) {
			if (isThought(part)) {
				text.append(Json.string(part, "text"));
			}
		}
		return text.toString();
	}

	public static String answerText(List<JsonNode> parts) {
		StringBuilder text = new StringBuilder();
		for (JsonNode part : parts) {
			if (isAnswerText(part)) {
				text.append(Json.string(part, "text"));
			}
		}
		return text.toString();
	}

}
