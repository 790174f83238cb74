package dev.geminitools.internal.history;

import java.util.List;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AbstractMessage;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.util.StringUtils;

import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * Consecutive messages that were written as one piece. A passage follows a user's message
 * and ends with one, so nothing around it changes how it is written.
 */
final class Passage {

	static final int MIN_MESSAGES = 32;

	// Sending more than this takes much longer than walking its messages.
	private static final int MAX_BYTES = 64 * 1024;

	// By the stored turn of the first message, which copies of that message share.
	private static final IdentityCache<Passage> KNOWN = new IdentityCache<>((passage) -> passage.weight);

	private final HistoryRules rules;

	private final List<Source> sources;

	private final Content content;

	private final int weight;

	private Passage(HistoryRules rules, List<Source> sources, Content content) {
		this.rules = rules;
		this.sources = sources;
		this.content = content;
		// A text is held as bytes, as a string and in its stored turn.
		this.weight = 3 * content.size() + Source.BYTES * sources.size();
	}

	// The model's steps among the contents must not depend on the request's tools.
	static void keep(List<Message> messages, List<Content> contents, HistoryRules rules) {
		if (messages.get(0) instanceof AssistantMessage first && storedIn(first) instanceof String key
				&& contents.stream().mapToLong(Content::size).sum() <= MAX_BYTES && canKeep(messages)) {
			List<Source> sources = messages.stream().map((message) -> Source.of(message, key)).toList();
			KNOWN.put(key, new Passage(rules, sources, ContentsWriter.join(contents)));
		}
	}

	// The passage that the messages go on with, if none of its own has changed.
	static @Nullable Passage at(int start, List<Message> messages, HistoryRules rules) {
		if (messages.size() - start < MIN_MESSAGES || !(storedIn(messages.get(start)) instanceof String key)) {
			return null;
		}
		Passage passage = KNOWN.get(key);
		if (passage == null || passage.messages() > messages.size() - start || !passage.rules.writesLike(rules)) {
			return null;
		}
		for (int i = 0; i < passage.messages(); i++) {
			if (!passage.sources.get(i).matches(messages.get(start + i), key)) {
				return null;
			}
		}
		return passage;
	}

	int messages() {
		return this.sources.size();
	}

	Content content() {
		return this.content;
	}

	// Not what a source would miss: the bytes of media, and the metadata that tells
	// candidates apart or stands in for a stored turn.
	private static boolean canKeep(List<Message> messages) {
		Message previous = null;
		for (Message message : messages) {
			boolean answer = message instanceof AssistantMessage && storedIn(message) instanceof String
					&& !(previous instanceof AssistantMessage);
			if (!answer && !isUsersText(message) && !isResultsWithoutMedia(message)) {
				return false;
			}
			previous = message;
		}
		return true;
	}

	private static boolean isUsersText(Message message) {
		return message instanceof UserMessage user && user.getMedia().isEmpty()
				&& StringUtils.hasLength(user.getText());
	}

	private static boolean isResultsWithoutMedia(Message message) {
		return message instanceof ToolResponseMessage results && !results.getResponses().isEmpty()
				&& !ToolResult.haveMedia(ToolResult.from(results));
	}

	private static @Nullable Object storedIn(Message message) {
		if (message instanceof AssistantMessage) {
			return message.getMetadata().get(ModelTurn.METADATA_KEY);
		}
		return (message instanceof ToolResponseMessage) ? message.getMetadata().get(StoredResults.METADATA_KEY) : null;
	}

	/**
	 * All that a message was written from. The application can change a message's
	 * metadata in place, and on Spring AI 2.0 its lists too.
	 */
	private record Source(Class<?> type, @Nullable String text, List<?> parts, @Nullable Object stored) {

		static final int BYTES = 128;

		// Stands for the cache's key, which would never be released if it were held.
		private static final Object KEY = new Object();

		static Source of(Message message, Object key) {
			return new Source(message.getClass(), message.getText(), List.copyOf(partsOf(message)),
					storedBeside(key, message));
		}

		boolean matches(Message message, Object key) {
			return this.type == message.getClass() && Objects.equals(this.text, message.getText())
					&& Objects.equals(this.parts, partsOf(message))
					&& Objects.equals(this.stored, storedBeside(key, message));
		}

		private static @Nullable Object storedBeside(Object key, Message message) {
			Object stored = storedIn(message);
			return (stored == key) ? KEY : stored;
		}

		private static List<?> partsOf(Message message) {
			if (SpringAiLine.HAS_PARTS) {
				return MessageParts.of((AbstractMessage) message);
			}
			if (message instanceof AssistantMessage assistant) {
				return assistant.getToolCalls();
			}
			return (message instanceof UserMessage user) ? user.getMedia()
					: ((ToolResponseMessage) message).getResponses();
		}

	}

}
