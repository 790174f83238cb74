package dev.geminitools.error;

import java.time.Duration;

import org.springframework.ai.retry.TransientAiException;

/**
 * Gemini stayed silent for too long. The request is not retried, because Gemini may still
 * be working on it.
 *
 * @since 0.1.0
 */
public class GeminiTimeoutException extends TransientAiException {

	private final Duration timeout;

	public GeminiTimeoutException(Duration timeout) {
		super("Gemini sent nothing for " + timeout.toMillis() + " ms. Raise gemini-tools.timeout if it needs longer.");
		this.timeout = timeout;
	}

	public Duration getTimeout() {
		return this.timeout;
	}

}
