package dev.geminitools.error;

import org.springframework.ai.retry.TransientAiException;

/**
 * Gemini, or a proxy before it, answered with an HTTP error that may pass, and retries
 * did not or could not cure it.
 *
 * @since 0.1.0
 */
public class GeminiTransientApiException extends TransientAiException {

	private final GeminiHttpError error;

	public GeminiTransientApiException(GeminiHttpError error) {
		super(error.describe());
		this.error = error;
	}

	public GeminiHttpError getError() {
		return this.error;
	}

}
