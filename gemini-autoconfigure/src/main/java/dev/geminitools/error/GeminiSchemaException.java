package dev.geminitools.error;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.NonTransientAiException;

/**
 * A schema cannot be sent, because it is not JSON or is past a limit.
 *
 * @since 0.1.0
 */
public class GeminiSchemaException extends NonTransientAiException implements GeminiFailure {

	private final @Nullable String toolName;

	private final String problem;

	/**
	 * Create an exception for a schema whose owner is not known.
	 * @param problem what is wrong, worded to follow "The schema"
	 */
	public GeminiSchemaException(String problem) {
		this("The schema", null, problem);
	}

	private GeminiSchemaException(String subject, @Nullable String toolName, String problem) {
		super(subject + " " + problem);
		this.toolName = toolName;
		this.problem = problem;
	}

	/**
	 * Return the same problem as one of a tool.
	 * @param toolName the tool whose schema it is
	 * @return an exception that names the tool
	 */
	public GeminiSchemaException ofTool(String toolName) {
		return new GeminiSchemaException("The schema of tool '" + toolName + "'", toolName, this.problem);
	}

	/**
	 * Return the same problem as one of the output schema.
	 * @return an exception that says so
	 */
	public GeminiSchemaException ofOutput() {
		return new GeminiSchemaException("The output schema", null, this.problem);
	}

	public @Nullable String getToolName() {
		return this.toolName;
	}

}
