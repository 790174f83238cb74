package dev.geminitools.error;

import java.time.Duration;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.TransientAiException;

/**
 * Gemini stayed silent for too long. The attempt is not retried, because Gemini may still
 * be working on it.
 *
 * @since 0.1.0
 */
public class GeminiTimeoutException extends TransientAiException implements GeminiExchangeFailure {

	private final Duration timeout;

	private final RequestSlot request = new RequestSlot();

	public GeminiTimeoutException(Duration timeout) {
		super("Gemini sent nothing for " + timeout.toMillis() + " ms. Raise gemini-tools.timeout if it needs longer.");
		this.timeout = timeout;
	}

	public Duration getTimeout() {
		return this.timeout;
	}

	@Override
	public @Nullable GeminiSentRequest getRequest() {
		return this.request.get();
	}

	@Override
	public void initRequest(@Nullable GeminiSentRequest request) {
		this.request.set(request);
	}

}
