package dev.geminitools.internal.history;

import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.SpringAiLine;

/**
 * Makes one round's assistant messages, in the form that the version of Spring AI has.
 */
public interface ReplyMessages {

	static ReplyMessages after(List<AssistantMessage> earlierRounds) {
		return SpringAiLine.HAS_PARTS ? new PartMessages(earlierRounds) : new PlainMessages();
	}

	AssistantMessage whole(ModelTurn turn, Map<String, Object> metadata);

	// Gets every part of a stream, and returns null when these hold nothing to show yet.
	@Nullable AssistantMessage chunk(List<JsonNode> parts, Map<String, Object> metadata);

	// A stream's last chunk, with the parts that earlier chunks have not shown. Spring
	// AI's tool advisor hides a chunk that has calls, so this one has no text.
	AssistantMessage closing(ModelTurn turn, Map<String, Object> metadata);

}
