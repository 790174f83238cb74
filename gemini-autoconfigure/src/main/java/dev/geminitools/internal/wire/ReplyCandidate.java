package dev.geminitools.internal.wire;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.support.Json;

/**
 * One candidate of a reply, put together from any number of chunks.
 */
public final class ReplyCandidate {

	private static final Set<String> ANNOTATIONS = Set.of("thought", Parts.SIGNATURE, "partMetadata");

	public final int index;

	public final List<JsonNode> grounding = new ArrayList<>();

	public final List<JsonNode> urls = new ArrayList<>();

	public final List<JsonNode> citations = new ArrayList<>();

	// Only the latest chunk's ratings, since each chunk rates all the text before it.
	public final List<JsonNode> safetyRatings = new ArrayList<>();

	private final List<JsonNode> parts = new ArrayList<>();

	private final StringBuilder pendingText = new StringBuilder();

	private boolean pendingIsThought;

	private String finishReason = "";

	private String finishDetail = "";

	private final List<JsonNode> hopSources = new ArrayList<>();

	private final List<JsonNode> earlierSources = new ArrayList<>();

	private int earlierParts;

	private int earlierBytes;

	ReplyCandidate(int index) {
		this.index = index;
	}

	// What has come so far, open for the chunks of a further hop.
	ReplyCandidate copy() {
		ReplyCandidate copy = new ReplyCandidate(this.index);
		copy.grounding.addAll(this.grounding);
		copy.urls.addAll(this.urls);
		copy.citations.addAll(this.citations);
		copy.safetyRatings.addAll(this.safetyRatings);
		copy.parts.addAll(this.parts);
		copy.pendingText.append(this.pendingText);
		copy.pendingIsThought = this.pendingIsThought;
		// The next hop counts its sources, parts and bytes from zero again.
		copy.earlierSources.addAll(this.earlierSources);
		copy.earlierSources.addAll(this.hopSources);
		copy.earlierParts = this.parts.size();
		String text = Parts.answerText(this.parts) + (this.pendingIsThought ? "" : this.pendingText);
		copy.earlierBytes = text.getBytes(StandardCharsets.UTF_8).length;
		return copy;
	}

	private JsonNode afterEarlierHops(ObjectNode grounding, boolean streamed) {
		// A stream's chunks add to the list of sources, or repeat it.
		List<JsonNode> listed = List.copyOf(grounding.path("groundingChunks").values());
		if (Collections.indexOfSubList(listed, this.hopSources) == 0) {
			this.hopSources.clear();
		}
		this.hopSources.addAll(listed);
		for (JsonNode support : grounding.path("groundingSupports")) {
			if (streamed) {
				shiftOffsets(support.path("segment"));
			}
			else {
				shift(support.path("segment"), "partIndex", this.earlierParts);
			}
			if (support.path("groundingChunkIndices") instanceof ArrayNode indices) {
				for (int i = 0; i < indices.size(); i++) {
					indices.set(i, indices.get(i).intValue(Integer.MIN_VALUE) + this.earlierSources.size());
				}
			}
		}
		return this.earlierSources.isEmpty() ? grounding
				: grounding.set("groundingChunks", Json.array(this.earlierSources).addAll(this.hopSources));
	}

	private void shiftOffsets(JsonNode range) {
		shift(range, "startIndex", this.earlierBytes);
		shift(range, "endIndex", this.earlierBytes);
	}

	private static void shift(JsonNode owner, String name, int distance) {
		if (distance > 0 && owner instanceof ObjectNode object) {
			object.put(name, object.path(name).intValue(0) + distance);
		}
	}

	void add(JsonNode chunk, boolean streamed) {
		for (JsonNode part : chunk.path("content").path("parts")) {
			if (part instanceof ObjectNode object) {
				addPart(object, streamed);
			}
		}
		if (chunk.path("groundingMetadata") instanceof ObjectNode found) {
			this.grounding.add(afterEarlierHops(found, streamed));
		}
		// The first name is the Gemini Developer API's, the second that of Vertex AI.
		for (String name : List.of("citationSources", "citations")) {
			for (JsonNode citation : chunk.path("citationMetadata").path(name)) {
				shiftOffsets(citation);
				this.citations.add(citation);
			}
		}
		if (!chunk.path("safetyRatings").isEmpty()) {
			this.safetyRatings.clear();
			this.safetyRatings.addAll(chunk.get("safetyRatings").values());
		}
		this.urls.addAll(chunk.path("urlContextMetadata").path("urlMetadata").values());
		String reason = Json.string(chunk, "finishReason");
		if (!reason.isEmpty()) {
			this.finishReason = reason;
			this.finishDetail = (Json.string(chunk, "finishMessage") + " " + ModelReply.blockedCategories(chunk))
				.strip();
		}
	}

	private void addPart(ObjectNode part, boolean streamed) {
		if (ANNOTATIONS.containsAll(part.propertyNames())) {
			if (!part.has(Parts.SIGNATURE)) {
				return;
			}
			// Gemini refuses a part without data.
			part.put("text", "");
		}
		// Only unsigned text is joined: a signature belongs to the part that it came on.
		boolean plainText = part.path("text").isString() && part.size() == (part.has("thought") ? 2 : 1);
		if (!streamed || !plainText) {
			flushText();
			this.parts.add(part);
		}
		else if (!Json.string(part, "text").isEmpty()) {
			if (Parts.isThought(part) != this.pendingIsThought) {
				flushText();
			}
			this.pendingIsThought = Parts.isThought(part);
			this.pendingText.append(Json.string(part, "text"));
		}
	}

	private void flushText() {
		if (!this.pendingText.isEmpty()) {
			ObjectNode part = Parts.text(this.pendingText.toString());
			this.parts.add(this.pendingIsThought ? part.put("thought", true) : part);
			this.pendingText.setLength(0);
		}
	}

	public List<JsonNode> parts() {
		flushText();
		return this.parts;
	}

	public List<JsonNode> calls() {
		return parts().stream().filter(Parts::isCall).toList();
	}

	public String text() {
		return Parts.answerText(parts());
	}

	boolean isFinished() {
		return !this.finishReason.isEmpty();
	}

	// A reply that is not streamed may have content and no finishReason.
	public String finishReason() {
		return isFinished() ? this.finishReason : "STOP";
	}

	public String finishDetail() {
		return this.finishDetail;
	}

}
