package dev.geminitools.internal.history;

import java.lang.ref.WeakReference;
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
 * All that some consecutive messages are written from. The application can change a
 * message's metadata in place, and on Spring AI 2.0 its lists too.
 */
final class Snapshot {

	private static final int SOURCE_BYTES = 128;

	// Not null, which a cleared reference would match.
	private static final Object NOTHING_STORED = new Object();

	private final List<Source> sources;

	private Snapshot(List<Source> sources) {
		this.sources = sources;
	}

	// Null where a snapshot would miss something: the bytes of a user's media, or the
	// metadata
	// that tells candidates apart or stands in for a stored turn.
	static @Nullable Snapshot of(List<Message> messages) {
		Message previous = null;
		for (Message message : messages) {
			boolean answer = turnOf(message) != null && !(previous instanceof AssistantMessage);
			if (!answer && !isUsersText(message) && !hasResults(message)) {
				return null;
			}
			previous = message;
		}
		return new Snapshot(messages.stream().map(Source::of).toList());
	}

	static @Nullable String turnOf(Message message) {
		return (message instanceof AssistantMessage && storedIn(message) instanceof String turn) ? turn : null;
	}

	boolean matches(List<Message> messages, int start) {
		if (size() > messages.size() - start) {
			return false;
		}
		for (int i = 0; i < size(); i++) {
			if (!this.sources.get(i).matches(messages.get(start + i))) {
				return false;
			}
		}
		return true;
	}

	int size() {
		return this.sources.size();
	}

	// An answer's parts hold about as much as its stored turn, even where less is sent.
	long bytes() {
		return this.sources.stream()
			.mapToLong((source) -> SOURCE_BYTES + ((source.stored.get() instanceof String turn) ? turn.length() : 0))
			.sum();
	}

	private static boolean isUsersText(Message message) {
		return message instanceof UserMessage user && user.getMedia().isEmpty()
				&& StringUtils.hasLength(user.getText());
	}

	private static boolean hasResults(Message message) {
		return message instanceof ToolResponseMessage results && !results.getResponses().isEmpty();
	}

	private static Object storedIn(Message message) {
		if (message instanceof UserMessage) {
			return NOTHING_STORED;
		}
		String key = (message instanceof AssistantMessage) ? ModelTurn.METADATA_KEY : StoredResults.METADATA_KEY;
		return Objects.requireNonNullElse(message.getMetadata().get(key), NOTHING_STORED);
	}

	private static List<?> partsOf(Message message) {
		if (SpringAiLine.HAS_PARTS) {
			return MessageParts.of((AbstractMessage) message);
		}
		if (message instanceof AssistantMessage assistant) {
			return assistant.getToolCalls();
		}
		return (message instanceof UserMessage user) ? user.getMedia() : ((ToolResponseMessage) message).getResponses();
	}

	/**
	 * What one message is written from. Its stored string is a key of the caches, and
	 * would never be released if it were held.
	 */
	private record Source(Class<?> type, @Nullable String text, List<?> parts, WeakReference<Object> stored) {

		static Source of(Message message) {
			return new Source(message.getClass(), message.getText(), List.copyOf(partsOf(message)),
					new WeakReference<>(storedIn(message)));
		}

		boolean matches(Message message) {
			return this.type == message.getClass() && Objects.equals(this.text, message.getText())
					&& Objects.equals(this.parts, partsOf(message)) && this.stored.refersTo(storedIn(message));
		}

	}

}
