package dev.geminitools.internal.wire;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Every field of a reply but its parts, as one object. A later chunk's value replaces an
 * earlier one's, and log probabilities are joined.
 */
final class ReplyFields {

	private final ObjectNode reply = Json.object();

	private final Map<Integer, ObjectNode> candidates = new HashMap<>();

	void addAll(ReplyFields earlier) {
		this.reply.setAll(earlier.reply.deepCopy());
		earlier.candidates.forEach((index, fields) -> this.candidates.put(index, fields.deepCopy()));
	}

	void addChunk(JsonNode chunk) {
		chunk.forEachEntry((name, value) -> {
			if (!name.equals("candidates")) {
				merge(this.reply, name, value, false);
			}
		});
	}

	void addCandidate(int index, JsonNode candidate) {
		ObjectNode fields = this.candidates.computeIfAbsent(index, (key) -> Json.object());
		candidate.forEachEntry((name, value) -> merge(fields, name, value, name.equals("logprobsResult")));
	}

	private static void merge(ObjectNode target, String name, JsonNode value, boolean joinLists) {
		JsonNode earlier = target.path(name);
		if (value.isObject()) {
			ObjectNode merged = (earlier instanceof ObjectNode object) ? object : target.putObject(name);
			value.forEachEntry((key, member) -> merge(merged, key, member, joinLists));
		}
		else if (joinLists && value instanceof ArrayNode list) {
			((earlier instanceof ArrayNode joined) ? joined : target.putArray(name)).addAll(list);
		}
		else {
			target.set(name, value);
		}
	}

	JsonNode get(String name) {
		return this.reply.path(name);
	}

	// A copy that the caller may change.
	ObjectNode withPartsOf(Collection<ReplyCandidate> whole) {
		ObjectNode json = this.reply.deepCopy();
		ArrayNode list = json.putArray("candidates");
		for (ReplyCandidate candidate : whole) {
			ObjectNode fields = Objects.requireNonNull(this.candidates.get(candidate.index)).deepCopy();
			if (fields.path("content") instanceof ObjectNode content && !candidate.parts().isEmpty()) {
				content.set("parts", Json.array(candidate.parts()).deepCopy());
			}
			list.add(fields);
		}
		return json;
	}

}
