package dev.geminitools.error;

import java.util.List;

import org.springframework.ai.retry.NonTransientAiException;

/**
 * Gemini kept calling a tool wrongly, or one that was not offered. No tool of that round
 * ran.
 *
 * @since 0.1.0
 */
public class GeminiToolCallException extends NonTransientAiException implements GeminiFailure {

	private final String toolName;

	private final List<String> violations;

	public GeminiToolCallException(String toolName, List<String> violations) {
		super("Gemini's call of tool '" + toolName + "' is not valid, and gemini-tools.max-corrections is used up: "
				+ String.join("; ", violations));
		this.toolName = toolName;
		this.violations = List.copyOf(violations);
	}

	public String getToolName() {
		return this.toolName;
	}

	public List<String> getViolations() {
		return this.violations;
	}

}
