package dev.geminitools.samples.desk;

import java.util.Base64;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.springframework.ai.content.Media;
import org.springframework.ai.retry.TransientAiException;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.error.GeminiToolCallException;
import dev.geminitools.error.GeminiTransientApiException;

/**
 * What the page shows besides the starter's events. A turn begins with {@link Asked} or
 * {@link Decided}, and ends with {@link Done}, {@link Stopped} or {@link Failed}.
 */
sealed interface DeskEvent {

	@JsonProperty
	default String kind() {
		return getClass().getSimpleName();
	}

	record Asked(String text) implements DeskEvent {

	}

	record Decided(boolean approved) implements DeskEvent {

	}

	record Picture(String url) implements DeskEvent {

		static Picture of(Media image) {
			return new Picture("data:%s;base64,%s".formatted(image.getMimeType(),
					Base64.getEncoder().encodeToString(image.getDataAsByteArray())));
		}

	}

	record Done() implements DeskEvent {

	}

	record Stopped() implements DeskEvent {

	}

	record Failed(String message) implements DeskEvent {

		// An exception's own message is written for the log, not for a customer.
		static Failed of(Throwable failure) {
			if (failure instanceof GeminiPromptBlockedException || failure instanceof GeminiFinishException) {
				return new Failed("Gemini would not answer that. Try other words, or a new conversation.");
			}
			if (failure instanceof GeminiToolCallException || failure instanceof GeminiOutputException) {
				return new Failed("Gemini kept giving invalid answers. Please try again.");
			}
			if (failure instanceof GeminiTransientApiException api && api.getError().statusCode() == 429) {
				return new Failed("The desk has used up its Gemini quota. Please try again later.");
			}
			if (failure instanceof TransientAiException) {
				return new Failed("Gemini cannot be reached just now. Please try again.");
			}
			return new Failed((failure instanceof GeminiApiException)
					? "Gemini refused the desk's request. The server's log says why."
					: "Something went wrong at the desk. The server's log says what.");
		}

	}

}
