package dev.geminitools.error;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.NonTransientAiException;

/**
 * A request was refused before it was sent, because it cannot work as it is.
 *
 * @since 0.1.0
 */
public class GeminiRequestException extends NonTransientAiException implements GeminiFailure {

	public GeminiRequestException(String message) {
		super(message);
	}

	public GeminiRequestException(String message, @Nullable Throwable cause) {
		super(message, cause);
	}

}
