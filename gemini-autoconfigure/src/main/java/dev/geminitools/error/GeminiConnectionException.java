package dev.geminitools.error;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.TransientAiException;

/**
 * Gemini could not be reached, or its reply broke off.
 *
 * @since 0.1.0
 */
public class GeminiConnectionException extends TransientAiException {

	public GeminiConnectionException(String message, @Nullable Throwable cause) {
		super(message, cause);
	}

}
