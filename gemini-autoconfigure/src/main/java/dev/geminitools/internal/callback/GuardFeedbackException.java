package dev.geminitools.internal.callback;

import java.util.List;

import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;

import dev.geminitools.error.ModelFeedbackException;

/**
 * Carries the starter's own error text out of a {@link JavaToolCallback} that is called
 * through a wrapper, which takes any returned text for a result.
 */
public final class GuardFeedbackException extends ModelFeedbackException {

	private static final long serialVersionUID = 1L;

	GuardFeedbackException(String text) {
		super(text);
	}

	public static String correction(List<String> violations) {
		return "Not run. Correct this and try again: " + String.join("; ", violations);
	}

	static void throwIfAny(ToolDefinition tool, List<String> violations) {
		if (!violations.isEmpty()) {
			throw new ToolExecutionException(tool, new GuardFeedbackException(correction(violations)));
		}
	}

}
