package dev.geminitools.internal.history;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;

/**
 * Reads the tool results of a request's messages, with the media that it has room for.
 */
final class ResultReader {

	private final List<Message> messages;

	private final Deque<List<ToolResult>> withMedia = new ArrayDeque<>(0);

	ResultReader(List<Message> messages) {
		this.messages = messages;
	}

	// Messages come in their order, and none that has media is left out.
	List<ToolResult> next(ToolResponseMessage message) {
		List<ToolResult> results = ToolResult.from(message);
		if (!ToolResult.haveMedia(results)) {
			return results;
		}
		if (this.withMedia.isEmpty()) {
			admitMedia();
		}
		return this.withMedia.pop();
	}

	// From the last to the first, so that old media give way to new.
	private void admitMedia() {
		ToolMedia media = ToolMedia.beside(this.messages);
		for (int i = this.messages.size() - 1; i >= 0; i--) {
			if (this.messages.get(i) instanceof ToolResponseMessage message) {
				List<ToolResult> results = ToolResult.from(message);
				if (ToolResult.haveMedia(results)) {
					this.withMedia.push(results.stream().map(media::admit).toList());
				}
			}
		}
	}

}
