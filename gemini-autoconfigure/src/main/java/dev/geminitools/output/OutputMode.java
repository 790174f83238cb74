package dev.geminitools.output;

/**
 * How Gemini is asked for a typed answer.
 *
 * @since 0.1.0
 */
public enum OutputMode {

	/**
	 * Spring AI's format instruction is added to the prompt.
	 */
	PROMPTED,

	/**
	 * The most reliable mode that the model can combine with the request's tools.
	 */
	AUTO,

	/**
	 * The schema is sent as {@code responseJsonSchema}.
	 */
	NATIVE,

	/**
	 * The answer is taken from the arguments of one more function.
	 */
	TOOL

}
