package dev.geminitools.internal.wire;

import java.util.List;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;

/**
 * What a stream tells a subscriber that shows the agent's progress. Notes travel among
 * the chunks, in their metadata, so that they keep their place in the order. Only a
 * request with a tool listener gets them.
 */
public sealed interface StreamNote {

	String METADATA_KEY = "geminiNote";

	default ChatResponse toChunk() {
		return chunkWith(METADATA_KEY, this);
	}

	static ChatResponse chunkWith(String key, Object note) {
		return new ChatResponse(List.of(new Generation(new AssistantMessage(""))),
				ChatResponseMetadata.builder().keyValue(key, note).build());
	}

	/**
	 * A piece of a typed answer that has not been checked. The text of the chunks holds
	 * only the accepted answer, which is what a memory should store.
	 */
	record Draft(String text) implements StreamNote {

	}

	/**
	 * The model is asked again, and drafts before this are void.
	 */
	record Correction(String reason) implements StreamNote {

	}

	/**
	 * A round's prompt, its whole response, and its last chunk, which Spring AI hides
	 * when it has calls.
	 */
	record RoundEnded(Prompt prompt, ChatResponse response, ChatResponse lastChunk) implements StreamNote {

	}

}
