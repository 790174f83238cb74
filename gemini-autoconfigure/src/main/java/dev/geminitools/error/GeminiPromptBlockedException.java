package dev.geminitools.error;

import org.springframework.ai.retry.NonTransientAiException;

/**
 * Gemini blocked the prompt and generated nothing.
 *
 * @since 0.1.0
 */
public class GeminiPromptBlockedException extends NonTransientAiException implements GeminiFailure {

	private final String blockReason;

	private final String detail;

	public GeminiPromptBlockedException(String blockReason, String detail) {
		super("Gemini blocked the prompt: " + blockReason + (detail.isEmpty() ? "" : ". " + detail));
		this.blockReason = blockReason;
		this.detail = detail;
	}

	public String getBlockReason() {
		return this.blockReason;
	}

	public String getDetail() {
		return this.detail;
	}

}
