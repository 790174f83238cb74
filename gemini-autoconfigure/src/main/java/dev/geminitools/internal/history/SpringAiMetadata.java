package dev.geminitools.internal.history;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.springframework.ai.chat.messages.AssistantMessage;

/**
 * Reads what Spring AI's own Gemini model leaves in a message's metadata, before or after
 * a trip through JSON.
 */
record SpringAiMetadata(AssistantMessage message) {

	// Spring AI's model puts thoughts into the message's text, and they are no answer.
	String answerText() {
		Map<String, Object> metadata = this.message.getMetadata();
		String text = Objects.requireNonNullElse(this.message.getText(), "");
		if (metadata.get("outputWithoutThoughts") instanceof String answer
				&& metadata.get("thoughts") instanceof String thoughts
				&& text.length() == answer.length() + thoughts.length()) {
			return answer;
		}
		return "true".equals(String.valueOf(metadata.get("isThought"))) ? "" : text;
	}

	boolean isCandidateAfter(AssistantMessage other) {
		return this.message.getMetadata().get("candidateIndex") instanceof Number index
				&& other.getMetadata().get("candidateIndex") instanceof Number before
				&& before.intValue() < index.intValue();
	}

	boolean isFromGemini() {
		return this.message.getMetadata().containsKey("candidateIndex");
	}

	// The thoughtSignatures metadata lists the signatures of all parts together, so they
	// go on the calls only when no other part can own one.
	List<String> callSignatures() {
		Map<String, Object> metadata = this.message.getMetadata();
		if (!(metadata.get("thoughtSignatures") instanceof List<?> signatures)
				|| signatures.size() > this.message.getToolCalls().size()
				|| metadata.containsKey("serverSideToolInvocations")) {
			return List.of();
		}
		return signatures.stream()
			.filter((signature) -> signature instanceof byte[] || signature instanceof String)
			.map((signature) -> (signature instanceof byte[] bytes) ? Base64.getEncoder().encodeToString(bytes)
					: signature.toString())
			.toList();
	}

}
