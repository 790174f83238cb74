package dev.geminitools.error;

import org.springframework.ai.retry.NonTransientAiException;

/**
 * Tools were asked for by name, in {@code gemini-tools.include} or for one request, and
 * cannot be offered.
 *
 * @since 0.1.0
 */
public class ToolSelectionException extends NonTransientAiException implements GeminiFailure {

	private final String problem;

	private final String remedy;

	/**
	 * Create an exception.
	 * @param problem what is wrong, in full sentences
	 * @param remedy what to change, in full sentences
	 */
	public ToolSelectionException(String problem, String remedy) {
		super(problem + " " + remedy);
		this.problem = problem;
		this.remedy = remedy;
	}

	/**
	 * Create an exception that another one led to.
	 * @param problem what is wrong, in full sentences
	 * @param remedy what to change, in full sentences
	 * @param cause the failure behind the problem
	 */
	public ToolSelectionException(String problem, String remedy, Throwable cause) {
		this(problem, remedy);
		initCause(cause);
	}

	public String getProblem() {
		return this.problem;
	}

	public String getRemedy() {
		return this.remedy;
	}

}
