package dev.geminitools.error;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.NonTransientAiException;

/**
 * A limit on tool calls left the request without an answer: Gemini kept calling after it
 * was told of the limit, or the limit ended a request for a typed answer. The calls
 * within the limit have run.
 *
 * @since 0.1.0
 */
public class GeminiToolLimitException extends NonTransientAiException implements GeminiFailure {

	private final @Nullable String toolName;

	private final int limit;

	public GeminiToolLimitException(@Nullable String toolName, int limit, @Nullable Throwable cause) {
		super(describe(toolName, limit));
		initCause(cause);
		this.toolName = toolName;
		this.limit = limit;
	}

	private static String describe(@Nullable String toolName, int limit) {
		String reached = (toolName != null) ? "the limit of %d calls of tool '%s'".formatted(limit, toolName)
				: "the limit of %d tool calls in all".formatted(limit);
		String setting = (toolName != null) ? "max-calls-per-tool-default or max-calls-per-tool"
				: "max-total-tool-calls";
		return "Gemini reached " + reached + " and gave no answer. If it needs more, raise " + setting
				+ " under spring.ai.tools.limits.";
	}

	/**
	 * Return the tool whose limit was reached.
	 * @return its name, or {@code null} for the limit on all calls
	 */
	public @Nullable String getToolName() {
		return this.toolName;
	}

	public int getLimit() {
		return this.limit;
	}

}
