package dev.geminitools.internal.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;

/**
 * Reads the tool results of a request's messages, with the media that it has room for. A
 * message with media is read once, because reading may decode them.
 */
final class ResultReader {

	private final List<Message> messages;

	private final HistoryRules rules;

	private final Map<Integer, List<ToolResult>> admitted = new HashMap<>();

	ResultReader(List<Message> messages, HistoryRules rules) {
		this.rules = rules;
		this.messages = messages;
	}

	// Must be called in the order of the messages.
	List<ToolResult> of(ToolResponseMessage message, int position) {
		List<ToolResult> results = this.admitted.get(position);
		if (results == null) {
			results = ToolResult.from(message);
			if (!haveMedia(results)) {
				return results;
			}
			results = results.stream().map(admitAfter(position)::admit).toList();
		}
		return results;
	}

	// Admits the media of all later messages, newest first, so that old media give way to
	// new. Returns the room that is left.
	private ToolMedia admitAfter(int position) {
		ToolMedia media = ToolMedia.beside(this.messages, this.rules);
		for (int i = this.messages.size() - 1; i > position; i--) {
			if (this.messages.get(i) instanceof ToolResponseMessage message) {
				List<ToolResult> results = ToolResult.from(message);
				if (haveMedia(results)) {
					this.admitted.put(i, results.stream().map(media::admit).toList());
				}
			}
		}
		return media;
	}

	private static boolean haveMedia(List<ToolResult> results) {
		return results.stream().anyMatch((result) -> !result.media().isEmpty());
	}

}
