package dev.geminitools.error;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.TransientAiException;

/**
 * Gemini, or a proxy before it, answered with an HTTP error that may pass, and retries
 * did not or could not cure it.
 *
 * @since 0.1.0
 */
public class GeminiTransientApiException extends TransientAiException implements GeminiExchangeFailure {

	private final GeminiHttpError error;

	private final RequestSlot request = new RequestSlot();

	public GeminiTransientApiException(GeminiHttpError error) {
		super(error.describe());
		this.error = error;
	}

	public GeminiHttpError getError() {
		return this.error;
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
