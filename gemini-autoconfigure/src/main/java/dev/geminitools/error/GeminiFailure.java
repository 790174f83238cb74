package dev.geminitools.error;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.metadata.EmptyUsage;
import org.springframework.ai.chat.metadata.Usage;

/**
 * What a request had spent and done when it failed. The starter's exceptions implement
 * this, and {@link #of} gives the same for any other exception that ended a request, such
 * as a tool's or an advisor's.
 *
 * @since 0.1.0
 */
public interface GeminiFailure {

	/**
	 * Return the tokens of all rounds, corrections included.
	 * @return the usage, which is empty if Gemini billed nothing
	 */
	default Usage getUsage() {
		GeminiFailure noted = notedOn(this);
		return (noted != null) ? noted.getUsage() : new EmptyUsage();
	}

	/**
	 * Return the calls whose tools were started, whatever became of them. If there is
	 * none, sending the request again repeats no tool.
	 * @return the calls, in the order in which they started
	 */
	default List<ToolCall> getToolsThatRan() {
		GeminiFailure noted = notedOn(this);
		return (noted != null) ? noted.getToolsThatRan() : List.of();
	}

	/**
	 * Find what a request had spent when it ended with an exception.
	 * @param failure that exception, or one that wraps it
	 * @return the figures, unless the exception is not from a request to Gemini
	 */
	static Optional<GeminiFailure> of(Throwable failure) {
		return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
			.limit(20)
			.map((cause) -> (cause instanceof GeminiFailure own) ? own : notedOn(cause))
			.filter(Objects::nonNull)
			.findFirst();
	}

	// The usage and the calls travel as a suppressed exception, which can be added to any
	// exception. If a tool made a request of its own there are several, and the last is
	// the outermost request's.
	private static @Nullable GeminiFailure notedOn(Object failure) {
		GeminiFailure last = null;
		if (failure instanceof Throwable thrown) {
			for (Throwable suppressed : thrown.getSuppressed()) {
				last = (suppressed instanceof GeminiFailure noted) ? noted : last;
			}
		}
		return last;
	}

}
