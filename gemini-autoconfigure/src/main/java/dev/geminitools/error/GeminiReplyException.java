package dev.geminitools.error;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.NonTransientAiException;

/**
 * The reply had a successful status but is not one of Gemini's, such as a proxy's login
 * page, or is past a size limit.
 *
 * @since 0.1.0
 */
public class GeminiReplyException extends NonTransientAiException implements GeminiExchangeFailure {

	private final RequestSlot request = new RequestSlot();

	public GeminiReplyException(String message) {
		super(message);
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
