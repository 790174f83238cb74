package dev.geminitools.capability;

import java.util.Locale;

/**
 * A flag that says what a model accepts.
 *
 * @since 0.1.0
 */
public enum Capability {

	/**
	 * The model calls functions.
	 */
	FUNCTION_TOOLS,

	/**
	 * The model answers in a given JSON Schema.
	 */
	NATIVE_OUTPUT,

	/**
	 * Native output and function tools work in one request.
	 */
	NATIVE_OUTPUT_WITH_FUNCTION_TOOLS,

	/**
	 * Native output and built-in tools work in one request.
	 */
	NATIVE_OUTPUT_WITH_BUILTIN_TOOLS,

	/**
	 * Function tools and built-in tools work in one request.
	 */
	FUNCTION_TOOLS_WITH_BUILTIN_TOOLS,

	/**
	 * The answer function and built-in tools work in one request.
	 */
	OUTPUT_TOOL_WITH_BUILTIN_TOOLS,

	/**
	 * File Search works beside Google Search or URL context, and Google Maps beside URL
	 * context.
	 */
	ALL_BUILTIN_TOOLS_TOGETHER,

	/**
	 * The model takes {@code includeServerSideToolInvocations}.
	 */
	SERVER_SIDE_TOOL_INVOCATIONS,

	/**
	 * The model refuses a function call in the history that has no signature.
	 */
	REQUIRES_THOUGHT_SIGNATURES,

	/**
	 * The model refuses a history that ends with its own turn.
	 */
	REQUIRES_FINAL_USER_TURN,

	/**
	 * The model reads images and PDFs inside a function response.
	 */
	MEDIA_IN_FUNCTION_RESPONSES,

	/**
	 * The model uses a temperature and a top-p, so Spring AI's defaults for them are
	 * sent.
	 */
	DEFAULT_SAMPLING,

	/**
	 * One attempt on the model can take up to 20 minutes.
	 */
	LONG_REQUESTS,

	/**
	 * Size limits and numeric bounds are sent as schema keywords, and not in
	 * descriptions.
	 */
	BOUNDS_IN_SCHEMAS,

	/**
	 * The model takes a thinking level.
	 */
	THINKING_LEVELS,

	/**
	 * The model has the thinking level {@code minimal}.
	 */
	THINKING_LEVEL_MINIMAL,

	/**
	 * The model has the thinking level {@code xhigh}.
	 */
	THINKING_LEVEL_XHIGH;

	/**
	 * Return the flag's name under {@code gemini-tools.models}.
	 * @return the name, such as {@code function-tools}
	 */
	public String propertyName() {
		return name().toLowerCase(Locale.ROOT).replace('_', '-');
	}

}
