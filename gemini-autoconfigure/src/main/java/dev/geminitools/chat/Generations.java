package dev.geminitools.chat;

import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatGenerationMetadata;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * Makes Spring AI's generations. Their metadata is plain strings, numbers and maps, which
 * any chat memory can store.
 */
final class Generations {

	static final String THOUGHT_DELTA_KEY = "geminiThoughtDelta";

	private static final String INDEX_KEY = "candidateIndex";

	private Generations() {
	}

	static Generation accepted(ReplyCandidate candidate, ModelTurn turn, Findings findings) {
		Map<String, Object> metadata = metadataOf(candidate);
		metadata.put(ModelTurn.METADATA_KEY, turn.toMetadata());
		if (!findings.equals(Findings.NONE)) {
			metadata.put(Findings.METADATA_KEY, Json.write(findings));
		}
		if (turn.parts().stream().anyMatch(Parts::isServerSide)) {
			metadata.put("serverSideToolInvocations",
					turn.parts().stream().filter(Parts::isServerSide).map(Generations::invocation).toList());
		}
		AssistantMessage message = AssistantMessage.builder()
			.content(turn.text())
			.properties(metadata)
			.toolCalls(turn.calls().stream().map(ModelTurn.Call::toolCall).filter(Objects::nonNull).toList())
			.media(media(turn.parts()))
			.build();
		return new Generation(message, ChatGenerationMetadata.builder().finishReason(candidate.finishReason()).build());
	}

	// One of several candidates that is not usable. It shows its finish reason and
	// nothing that could be acted on.
	static Generation rejected(ReplyCandidate candidate) {
		String reason = "STOP".equals(candidate.finishReason()) ? "REJECTED" : candidate.finishReason();
		return new Generation(AssistantMessage.builder().content("").properties(metadataOf(candidate)).build(),
				ChatGenerationMetadata.builder().finishReason(reason).build());
	}

	static Generation delta(String text, String thought, List<Media> media) {
		Map<String, Object> metadata = thought.isEmpty() ? Map.of(INDEX_KEY, 0)
				: Map.of(INDEX_KEY, 0, THOUGHT_DELTA_KEY, thought);
		return new Generation(AssistantMessage.builder().content(text).properties(metadata).media(media).build());
	}

	// A stream's last chunk. Spring AI's tool advisor hides a chunk that has calls, so
	// text must have gone before it.
	static Generation closing(Generation whole) {
		Map<String, Object> metadata = new HashMap<>(whole.getOutput().getMetadata());
		// Aggregation keeps the last value of each key, also one of an earlier round.
		metadata.put(THOUGHT_DELTA_KEY, "");
		return new Generation(AssistantMessage.builder()
			.content("")
			.properties(metadata)
			.toolCalls(whole.getOutput().getToolCalls())
			.build(), whole.getMetadata());
	}

	static List<Media> media(List<JsonNode> parts) {
		List<Media> media = new ArrayList<>(0);
		for (JsonNode part : parts) {
			if (!Parts.isThought(part) && (part.has("inlineData") || part.has("fileData"))) {
				media.add(media(part));
			}
		}
		return media;
	}

	private static Media media(JsonNode part) {
		JsonNode data = part.has("inlineData") ? part.get("inlineData") : part.path("fileData");
		try {
			MimeType type = MimeType
				.valueOf(data.path("mimeType").stringValue(MimeTypeUtils.APPLICATION_OCTET_STREAM_VALUE));
			Media.Builder media = Media.builder().mimeType(type);
			return (part.has("inlineData") ? media.data(Base64.getDecoder().decode(Json.string(data, "data")))
					: media.data(URI.create(Json.string(data, "fileUri"))))
				.build();
		}
		catch (IllegalArgumentException ex) {
			throw new GeminiReplyException("The reply holds media that is not readable: " + ex.getMessage());
		}
	}

	private static Map<String, Object> metadataOf(ReplyCandidate candidate) {
		Map<String, Object> metadata = new HashMap<>();
		metadata.put(INDEX_KEY, candidate.index);
		metadata.put("finishReason", candidate.finishReason());
		return metadata;
	}

	// In the shape that Spring AI's own model documents.
	private static Map<String, Object> invocation(JsonNode part) {
		String type = part.has("toolCall") ? "toolCall" : "toolResponse";
		String payload = part.has("toolCall") ? "args" : "response";
		JsonNode invocation = part.path(type);
		return Map.of("type", type, "id", Json.string(invocation, "id"), "toolType",
				Json.string(invocation, "toolType"), payload, invocation.path(payload).isObject()
						? Json.MAPPER.treeToValue(invocation.get(payload), Object.class) : Map.of());
	}

}
