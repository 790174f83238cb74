package dev.geminitools.error;

import org.springframework.ai.retry.NonTransientAiException;

/**
 * A request has spent its budget before it had an answer.
 *
 * @since 0.1.0
 */
public class GeminiBudgetException extends NonTransientAiException implements GeminiFailure {

	private final long tokens;

	private final int requests;

	public GeminiBudgetException(String message, long tokens, int requests) {
		super(message);
		this.tokens = tokens;
		this.requests = requests;
	}

	/**
	 * Return the tokens that were spent, thoughts included.
	 * @return their number
	 */
	public long getTokens() {
		return this.tokens;
	}

	/**
	 * Return the HTTP requests that were sent to Gemini.
	 * @return their number
	 */
	public int getRequests() {
		return this.requests;
	}

}
