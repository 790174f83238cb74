package dev.geminitools.error;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.TransientAiException;

/**
 * Gemini could not be reached, or its reply broke off.
 *
 * @since 0.1.0
 */
public class GeminiConnectionException extends TransientAiException implements GeminiExchangeFailure {

	private final RequestSlot request = new RequestSlot();

	public GeminiConnectionException(String message, @Nullable Throwable cause) {
		super(message, cause);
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
