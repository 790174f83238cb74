package dev.geminitools.internal.history;

import java.util.List;
import java.util.Objects;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * A turn as Gemini sent it, kept in the message's metadata as one versioned JSON string
 * so that any chat memory can store it.
 *
 * @param origin the backend and model, which alone can read the signatures
 * @param corrections the contents exchanged before the turn was accepted
 * @param parts the turn's parts
 * @param text the text that the application was given
 * @param calls what became of each function call among the parts, in order
 */
public record ModelTurn(String origin, List<JsonNode> corrections, List<JsonNode> parts, String text,
		List<Call> calls) {

	public static final String METADATA_KEY = "geminiTurn";

	private static final Log logger = LogFactory.getLog(ModelTurn.class);

	private static final int VERSION = 1;

	public static String originOf(GeminiCapabilities capabilities) {
		return capabilities.backend() + "/" + capabilities.model();
	}

	public static @Nullable ModelTurn from(AssistantMessage message) {
		if (message.getMetadata().get(METADATA_KEY) instanceof String stored) {
			ModelTurn turn = from(Json.tryRead(stored));
			if (turn != null) {
				return turn;
			}
		}
		JsonNode outline = outlineOf(message);
		return (outline != null && TurnOutline.fill(outline, message)) ? from(outline) : null;
	}

	static @Nullable JsonNode outlineOf(AssistantMessage message) {
		String outline = SpringAiLine.HAS_PARTS ? MessageParts.outline(message) : null;
		return (outline != null) ? Json.tryRead(outline) : null;
	}

	private static @Nullable ModelTurn from(@Nullable JsonNode json) {
		if (json != null && json.path("version").intValue(0) == VERSION) {
			List<JsonNode> parts = list(json, "parts");
			List<JsonNode> calls = list(json, "calls");
			if (isConsistent(parts, calls.size())) {
				String text = json.has("text") ? Json.string(json, "text") : Parts.answerText(parts);
				return new ModelTurn(Json.string(json, "origin"), list(json, "corrections"), parts, text,
						calls.isEmpty() ? List.of() : calls.stream().map(Call::from).toList());
			}
		}
		logger.warn("A message's '" + METADATA_KEY + "' is damaged or of a newer version, and is ignored.");
		return null;
	}

	private static boolean isConsistent(List<JsonNode> parts, int calls) {
		int callParts = 0;
		for (JsonNode part : parts) {
			if (!part.isObject()) {
				return false;
			}
			callParts += Parts.isCall(part) ? 1 : 0;
		}
		return callParts == calls;
	}

	private static List<JsonNode> list(JsonNode json, String name) {
		return json.has(name) ? List.copyOf(json.get(name).values()) : List.of();
	}

	// The calls that the application was given.
	public List<ToolCall> toolCalls() {
		return this.calls.stream().map(Call::toolCall).filter(Objects::nonNull).toList();
	}

	public String toMetadata() {
		return Json.write(toJson());
	}

	ObjectNode toJson() {
		ObjectNode json = Json.object().put("version", VERSION).put("origin", this.origin);
		if (!this.corrections.isEmpty()) {
			json.set("corrections", Json.array(this.corrections));
		}
		json.set("parts", Json.array(this.parts));
		if (!this.text.equals(Parts.answerText(this.parts))) {
			json.put("text", this.text);
		}
		if (!this.calls.isEmpty()) {
			json.set("calls", Json.array(this.calls.stream().map(Call::toJson).toList()));
		}
		return json;
	}

	/**
	 * What became of a function call. Exactly one component is set.
	 *
	 * @param toolCall the call that the application was given
	 * @param response the response to a call that the application never sees
	 */
	public record Call(@Nullable ToolCall toolCall, @Nullable JsonNode response) {

		static Call from(JsonNode json) {
			if (json.has("response")) {
				return new Call(null, json.get("response"));
			}
			return new Call(new ToolCall(Json.string(json, "id"), "function", Json.string(json, "name"),
					Json.string(json, "arguments")), null);
		}

		JsonNode toJson() {
			if (this.toolCall == null) {
				return Json.object().set("response", this.response);
			}
			return Json.object()
				.put("id", this.toolCall.id())
				.put("name", this.toolCall.name())
				.put("arguments", this.toolCall.arguments());
		}

	}

}
