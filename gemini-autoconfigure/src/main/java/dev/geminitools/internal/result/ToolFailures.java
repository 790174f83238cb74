package dev.geminitools.internal.result;

import org.springframework.ai.tool.execution.ToolExecutionException;

/**
 * Decides what the model may read of a tool's exception.
 */
public final class ToolFailures {

	private ToolFailures() {
	}

	// Spring AI's default processor sends the message of the exception that this returns.
	public static ToolExecutionException forModel(ToolExecutionException failure) {
		return failure;
	}

}
