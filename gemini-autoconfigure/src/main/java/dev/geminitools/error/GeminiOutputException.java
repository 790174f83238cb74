package dev.geminitools.error;

import java.util.List;

import org.springframework.ai.retry.NonTransientAiException;

/**
 * The answer does not fit the type that was asked for.
 *
 * @since 0.1.0
 */
public class GeminiOutputException extends NonTransientAiException implements GeminiFailure {

	private final List<String> violations;

	private final String answer;

	public GeminiOutputException(List<String> violations, String answer) {
		super("Gemini's answer does not fit the output schema: " + String.join("; ", violations));
		this.violations = List.copyOf(violations);
		this.answer = answer;
	}

	public List<String> getViolations() {
		return this.violations;
	}

	public String getAnswer() {
		return this.answer;
	}

}
