package dev.geminitools.internal.springai21;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.part.MediaPart;
import org.springframework.ai.chat.messages.part.MessagePart;
import org.springframework.ai.chat.messages.part.TextPart;
import org.springframework.ai.chat.messages.part.ToolResultPart;
import org.springframework.ai.content.Media;

/**
 * Writes and reads what a {@link ToolResultPart} holds besides text.
 */
public final class ToolResultParts {

	private ToolResultParts() {
	}

	public static void add(ToolResponseMessage.Builder message, ToolResponse response, boolean error,
			List<Media> media) {
		List<MessagePart> content = new ArrayList<>();
		content.add(TextPart.of(response.responseData()));
		media.forEach((medium) -> content.add(MediaPart.of(medium)));
		message.result(new ToolResultPart(response.id(), response.name(), content, error, null, Map.of()));
	}

	// The String instance that the manager stored, for a lookup by identity.
	// getResponses() gives a copy.
	public static @Nullable String givenText(ToolResponseMessage message, int index) {
		return (message.getParts().get(index) instanceof ToolResultPart result && !result.content().isEmpty()
				&& result.content().get(0) instanceof TextPart text) ? text.text() : null;
	}

	public static <T> List<T> read(ToolResponseMessage message, Reader<T> reader) {
		List<T> results = new ArrayList<>(message.getParts().size());
		for (MessagePart part : message.getParts()) {
			if (part instanceof ToolResultPart result) {
				List<Media> media = new ArrayList<>(0);
				for (MessagePart content : result.content()) {
					if (content instanceof MediaPart medium) {
						media.add(medium.media());
					}
				}
				results.add(reader.read(message.getResponses().get(results.size()), result.isError(), media));
			}
		}
		return results;
	}

	/**
	 * Makes the caller's own form of a result.
	 *
	 * @param <T> that form
	 */
	@FunctionalInterface
	public interface Reader<T> {

		T read(ToolResponse response, boolean error, List<Media> media);

	}

}
