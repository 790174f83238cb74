package dev.geminitools.internal.history;

import java.util.List;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Brings version 1 of a stored turn to version 2. Version 1 repeated the message's
 * content, which version 2 also allows, so only the checks are added.
 */
final class TurnMigration {

	private static final int NEVER_MATCHES = -1;

	private TurnMigration() {
	}

	static JsonNode migrate(JsonNode stored, MessageContent message) {
		if (stored.path("version").intValue(0) != 1) {
			return stored;
		}
		ObjectNode json = TurnRules.object(stored).put("version", TurnWriter.VERSION);
		for (ObjectNode call : TurnRules.objects(json.path("calls"))) {
			call.put("check", MessageContent.checkOf(Json.string(call, "arguments")));
		}
		List<ObjectNode> parts = TurnRules.objects(json.required("parts").deepCopy());
		if (json.has("check") && fillOutline(parts, message) != json.get("check").intValue(0)) {
			json.remove("corrections");
			return json.put("textCheck", NEVER_MATCHES).put("thoughtsCheck", NEVER_MATCHES);
		}
		String text = json.has("text") ? Json.string(json, "text") : Parts.answerText(List.copyOf(parts));
		json.set("parts", Json.array(parts));
		return json.put("textLength", text.length()).put("textCheck", MessageContent.checkOf(text));
	}

	// Version 1 in a part's geminiOutline attribute had a length in place of each text,
	// thought and medium, and one hash of them all. Returns that hash for the message.
	private static int fillOutline(List<ObjectNode> parts, MessageContent message) {
		StringBuilder text = new StringBuilder(message.text());
		StringBuilder thoughts = new StringBuilder(message.reasoning());
		StringBuilder media = new StringBuilder();
		message.media().forEach((medium) -> media.append(MediaParts.dataOf(medium)));
		int hash = 0;
		int factor = 1;
		for (int i = parts.size() - 1; i >= 0; i--) {
			ObjectNode part = parts.get(i);
			boolean isMedia = Parts.isMedia(part);
			ObjectNode owner = isMedia ? MediaParts.dataOwner(part) : part;
			String name = isMedia ? MediaParts.dataName(part) : "text";
			if (owner.path(name).isInt()) {
				StringBuilder source = isMedia ? media : (Parts.isThought(part) ? thoughts : text);
				int start = Math.max(0, source.length() - Math.max(0, owner.get(name).intValue()));
				owner.put(name, source.substring(start));
				source.setLength(start);
				hash += factor * Json.string(owner, name).hashCode();
				factor *= 31;
			}
		}
		return hash;
	}

}
