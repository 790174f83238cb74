package dev.geminitools.internal.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.content.Media;
import tools.jackson.databind.JsonNode;

/**
 * Messages of text, calls and media, as Spring AI 2.0 has them.
 */
final class PlainMessages implements ReplyMessages {

	@Override
	public AssistantMessage whole(ModelTurn turn, Map<String, Object> metadata) {
		return AssistantMessage.builder()
			.content(turn.text())
			.properties(metadata)
			.toolCalls(turn.toolCalls())
			.media(media(turn.parts()))
			.build();
	}

	@Override
	public @Nullable AssistantMessage chunk(List<JsonNode> parts, Map<String, Object> metadata) {
		String text = Parts.answerText(parts);
		List<Media> media = media(parts);
		return (text.isEmpty() && media.isEmpty() && Parts.thoughts(parts).isEmpty()) ? null
				: AssistantMessage.builder().content(text).properties(metadata).media(media).build();
	}

	@Override
	public AssistantMessage closing(ModelTurn turn, Map<String, Object> metadata) {
		Map<String, Object> properties = new HashMap<>(metadata);
		if (turn.parts().stream().anyMatch(Parts::isMedia)) {
			// Spring AI 2.0's aggregator drops media, so the stored turn has to hold
			// them.
			properties.put(ModelTurn.METADATA_KEY, TurnWriter.write(turn, false));
		}
		return AssistantMessage.builder().content("").properties(properties).toolCalls(turn.toolCalls()).build();
	}

	private static List<Media> media(List<JsonNode> parts) {
		return parts.stream().filter(Parts::isMedia).map(MediaParts::read).toList();
	}

}
