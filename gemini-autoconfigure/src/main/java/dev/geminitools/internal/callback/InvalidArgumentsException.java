package dev.geminitools.internal.callback;

import java.util.List;

import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;

import dev.geminitools.error.ModelFeedbackException;

/**
 * Refuses a call that the model's own check has not seen in this form.
 */
public final class InvalidArgumentsException extends ModelFeedbackException {

	private static final long serialVersionUID = 1L;

	private InvalidArgumentsException(List<String> violations) {
		super(correction(violations));
	}

	public static String correction(List<String> violations) {
		return "Not run. Correct this and try again: " + String.join("; ", violations);
	}

	public static void throwIfAny(ToolDefinition tool, List<String> violations) {
		if (!violations.isEmpty()) {
			throw new ToolExecutionException(tool, new InvalidArgumentsException(violations));
		}
	}

}
