package dev.geminitools.samples.desk;

import java.util.Base64;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.springframework.ai.content.Media;
import org.springframework.ai.retry.TransientAiException;

import dev.geminitools.error.GeminiFailure;
import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.error.GeminiToolCallException;
import dev.geminitools.error.GeminiTransientApiException;

/**
 * What the page shows besides the starter's events. A turn begins with {@link Asked} or
 * {@link Decided}, and ends with {@link Done}, {@link Stopped} or {@link Failed}. It goes
 * on after a {@link Problem}.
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

	record Problem(String message) implements DeskEvent {

	}

	record Done() implements DeskEvent {

	}

	record Stopped() implements DeskEvent {

	}

	record Failed(String message) implements DeskEvent {

		// An exception's own message is written for the log, not for a customer.
		static Failed of(Throwable failure) {
			if (GeminiFailure.of(failure)
				.stream()
				.flatMap((request) -> request.getToolsThatRan().stream())
				.anyMatch((call) -> call.name().equals("refund"))) {
				return new Failed(
						"The answer broke off. The refund's outcome is shown above, so you need not ask again.");
			}
			if (failure instanceof GeminiPromptBlockedException) {
				return new Failed("Gemini would not answer that. Please try other words.");
			}
			if (failure instanceof GeminiToolCallException || failure instanceof GeminiFinishException) {
				return new Failed("Gemini gave no usable answer. Please try again, or in other words.");
			}
			if (failure instanceof GeminiTransientApiException api && api.getError().statusCode() == 429) {
				return new Failed((api.getError().dailyQuota() || api.getError().spendingCap())
						? "The desk has used up its Gemini quota. Please come back later."
						: "The desk is busy. Please try again in a minute.");
			}
			return new Failed(
					(failure instanceof TransientAiException) ? "Gemini cannot be reached just now. Please try again."
							: "Something went wrong at the desk. Please come back later.");
		}

	}

}
