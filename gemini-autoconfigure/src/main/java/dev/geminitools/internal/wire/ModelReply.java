package dev.geminitools.internal.wire;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.internal.support.Json;

/**
 * One reply of Gemini, read whole or chunk by chunk, in one hop or several.
 */
public final class ModelReply {

	// Some servers send these values of blockReason beside a good answer.
	private static final Set<String> NO_BLOCK_REASONS = Set.of("", "BLOCK_REASON_UNSPECIFIED",
			"BLOCKED_REASON_UNSPECIFIED");

	private final boolean streamed;

	private final SortedMap<Integer, ReplyCandidate> candidates = new TreeMap<>();

	private final ReplyFields fields = new ReplyFields();

	private JsonNode usage = Json.object();

	private String id = "";

	private String model;

	private @Nullable JsonNode vagueFeedback;

	private boolean continued;

	private boolean empty = true;

	public ModelReply(String requestedModel, boolean streamed) {
		this.model = requestedModel;
		this.streamed = streamed;
	}

	// What has come so far, for a further hop to add to. Each hop has its own usage.
	ModelReply copy() {
		ModelReply copy = new ModelReply(this.model, this.streamed);
		copy.id = this.id;
		copy.fields.addAll(this.fields);
		copy.continued = !this.candidates.isEmpty();
		this.candidates.forEach((index, candidate) -> copy.candidates.put(index, candidate.copy()));
		return copy;
	}

	// Returns the chunk's parts of the first candidate.
	public List<JsonNode> add(JsonNode chunk) {

		this.id = this.continued ? this.id : chunk.path("responseId").stringValue(this.id);
		this.model = chunk.path("modelVersion").stringValue(this.model);
		// Each chunk repeats the totals so far, but may leave some out.
		if (chunk.path("usageMetadata") instanceof ObjectNode counts) {
			this.usage = Json.object().setAll((ObjectNode) this.usage).setAll(counts);
		}
		JsonNode feedback = chunk.path("promptFeedback");
		if (feedback.hasNonNull("blockReason") || feedback.hasNonNull("blockReasonMessage")) {
			if (!NO_BLOCK_REASONS.contains(Json.string(feedback, "blockReason"))) {
				throw blocked(feedback);
			}
			this.vagueFeedback = feedback;
		}
		this.fields.addChunk(chunk);
		this.empty &= chunk.path("candidates").isEmpty();
		List<JsonNode> firstParts = List.of();
		int position = 0;
		for (JsonNode candidate : chunk.path("candidates")) {
			int index = candidate.path("index").intValue(position++);
			this.candidates.computeIfAbsent(index, ReplyCandidate::new).add(candidate, this.streamed);
			this.fields.addCandidate(index, candidate);
			if (index == 0) {
				firstParts = List.copyOf(candidate.path("content").path("parts").values());
			}
		}
		return firstParts;
	}

	private static GeminiPromptBlockedException blocked(JsonNode feedback) {
		String reason = Json.string(feedback, "blockReason");
		return new GeminiPromptBlockedException(reason.isEmpty() ? "BLOCK_REASON_UNSPECIFIED" : reason,
				(Json.string(feedback, "blockReasonMessage") + " " + blockedCategories(feedback)).strip());
	}

	public void requireComplete() {
		if (this.empty && this.vagueFeedback != null) {
			throw blocked(this.vagueFeedback);
		}
		if (this.streamed
				&& (!this.candidates.containsKey(0) || !candidates().stream().allMatch(ReplyCandidate::isFinished))) {
			throw new GeminiConnectionException(
					"The stream ended without a finish reason, so the answer is incomplete.", null);
		}
		if (this.empty || candidates().stream()
			.noneMatch((candidate) -> candidate.isFinished() || !candidate.parts().isEmpty())) {
			throw new GeminiReplyException("The reply has neither a candidate nor a reason for having none.");
		}
	}

	static String blockedCategories(JsonNode owner) {
		List<String> categories = new ArrayList<>();
		for (JsonNode rating : owner.path("safetyRatings")) {
			if (rating.path("blocked").booleanValue(false)) {
				categories.add(Json.string(rating, "category"));
			}
		}
		return categories.isEmpty() ? "" : "Blocked categories: " + String.join(", ", categories);
	}

	public Collection<ReplyCandidate> candidates() {
		return this.candidates.values();
	}

	public JsonNode toJson() {
		return this.fields.withPartsOf(candidates());
	}

	public JsonNode modelStatus() {
		return this.fields.get("modelStatus");
	}

	public JsonNode usage() {
		return this.usage;
	}

	// Returns the usage and clears it, so that it is counted once.
	public JsonNode takeUsage() {
		JsonNode usage = this.usage;
		this.usage = Json.object();
		return usage;
	}

	public String id() {
		return this.id;
	}

	public String model() {
		return this.model;
	}

}
