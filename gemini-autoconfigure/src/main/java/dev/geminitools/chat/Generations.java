package dev.geminitools.chat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatGenerationMetadata;
import org.springframework.ai.chat.model.Generation;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.findings.Findings;
import dev.geminitools.internal.findings.LoopFindings;
import dev.geminitools.internal.findings.StoredFindings;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.history.ReplyMessages;
import dev.geminitools.internal.springai21.ReplyParts;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * Makes one round's generations. Their messages' metadata is plain strings, numbers and
 * maps, which any chat memory can store.
 */
final class Generations {

	static final String THOUGHT_DELTA_KEY = "geminiThoughtDelta";

	private static final String INDEX_KEY = "candidateIndex";

	private final List<AssistantMessage> earlierRounds;

	private final ReplyMessages messages;

	Generations(List<AssistantMessage> earlierRounds) {
		this.earlierRounds = earlierRounds;
		this.messages = ReplyMessages.after(earlierRounds);
	}

	// The given findings are this round's. Only the answer that ends a tool loop stores
	// those of all rounds, or a conversation would grow with the square of its rounds.
	Generation accepted(ReplyCandidate candidate, ModelTurn turn, Findings findings) {
		boolean goesOn = !turn.toolCalls().isEmpty();
		Map<String, Object> metadata = metadataOf(candidate);
		metadata.put(ModelTurn.METADATA_KEY, turn.toMetadata());
		LoopFindings loop = new LoopFindings(this.earlierRounds, findings);
		Findings stored = goesOn ? findings : loop.read();
		if (!stored.equals(Findings.NONE)) {
			metadata.put(StoredFindings.METADATA_KEY, new StoredFindings(stored, !goesOn).toMetadata(turn.text()));
		}
		if (turn.parts().stream().anyMatch(Parts::isServerSide)) {
			metadata.put("serverSideToolInvocations",
					turn.parts().stream().filter(Parts::isServerSide).map(Generations::invocation).toList());
		}
		AssistantMessage message = this.messages.whole(turn, metadata);
		ChatGenerationMetadata.Builder finish = finish(candidate.finishReason(), goesOn);
		if (goesOn || !stored.equals(Findings.NONE)) {
			finish.metadata(StoredFindings.METADATA_KEY, goesOn ? loop : new LoopFindings(List.of(), stored));
		}
		return new Generation(message, finish.build());
	}

	// For a candidate that failed the check while another passed. It keeps its finish
	// reason, and has no text or calls that the application could act on.
	static Generation rejected(ReplyCandidate candidate) {
		String reason = "STOP".equals(candidate.finishReason()) ? "REJECTED" : candidate.finishReason();
		return new Generation(AssistantMessage.builder().content("").properties(metadataOf(candidate)).build(),
				finish(reason, false).build());
	}

	@Nullable Generation delta(List<JsonNode> parts) {
		String thought = Parts.thoughts(parts);
		AssistantMessage message = this.messages.chunk(parts,
				thought.isEmpty() ? Map.of(INDEX_KEY, 0) : Map.of(INDEX_KEY, 0, THOUGHT_DELTA_KEY, thought));
		return (message != null) ? new Generation(message) : null;
	}

	Generation closing(Generation whole, ModelTurn turn) {
		Map<String, Object> metadata = new HashMap<>(whole.getOutput().getMetadata());
		// Spring AI's aggregator keeps the last value of each key. Without the empty
		// delta, the joined message would keep the thought of an earlier chunk.
		metadata.put(THOUGHT_DELTA_KEY, "");
		return new Generation(this.messages.closing(turn, metadata), whole.getMetadata());
	}

	private static ChatGenerationMetadata.Builder finish(String reason, boolean toolCalls) {
		ChatGenerationMetadata.Builder metadata = ChatGenerationMetadata.builder().finishReason(reason);
		if (SpringAiLine.HAS_PARTS) {
			ReplyParts.categorize(metadata, reason, toolCalls);
		}
		return metadata;
	}

	private static Map<String, Object> metadataOf(ReplyCandidate candidate) {
		Map<String, Object> metadata = new HashMap<>();
		metadata.put(INDEX_KEY, candidate.index);
		metadata.put("finishReason", candidate.finishReason());
		return metadata;
	}

	// A built-in tool's part, as Spring AI's own model lists it in the metadata.
	private static Map<String, Object> invocation(JsonNode part) {
		String type = part.has("toolCall") ? "toolCall" : "toolResponse";
		String payload = part.has("toolCall") ? "args" : "response";
		JsonNode invocation = part.path(type);
		return Map.of("type", type, "id", Json.string(invocation, "id"), "toolType",
				Json.string(invocation, "toolType"), payload, invocation.path(payload).isObject()
						? Json.MAPPER.treeToValue(invocation.get(payload), Object.class) : Map.of());
	}

}
