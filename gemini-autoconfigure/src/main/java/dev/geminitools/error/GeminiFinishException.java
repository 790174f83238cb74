package dev.geminitools.error;

import org.springframework.ai.retry.NonTransientAiException;

/**
 * Gemini stopped without a usable answer: a filter, the token limit or a malformed call.
 *
 * @since 0.1.0
 */
public class GeminiFinishException extends NonTransientAiException implements GeminiFailure {

	private final String finishReason;

	private final String detail;

	private final String partialText;

	public GeminiFinishException(String finishReason, String detail, String partialText) {
		super("Gemini stopped with " + finishReason + (detail.isEmpty() ? "" : ". " + detail));
		this.finishReason = finishReason;
		this.detail = detail;
		this.partialText = partialText;
	}

	public String getFinishReason() {
		return this.finishReason;
	}

	public String getDetail() {
		return this.detail;
	}

	public String getPartialText() {
		return this.partialText;
	}

}
