package dev.geminitools.error;

import org.springframework.ai.retry.NonTransientAiException;

/**
 * The reply had a successful status but is not one of Gemini's, such as a proxy's login
 * page, or is past a size limit.
 *
 * @since 0.1.0
 */
public class GeminiReplyException extends NonTransientAiException {

	public GeminiReplyException(String message) {
		super(message);
	}

}
