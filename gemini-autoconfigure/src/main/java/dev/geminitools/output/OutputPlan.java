package dev.geminitools.output;

import org.jspecify.annotations.Nullable;

import dev.geminitools.tool.ToolDeclaration;

/**
 * How one request obtains its answer. Internal: not for applications.
 *
 * @param mode the mode in use, never {@code AUTO}; {@code null} for plain text
 * @param schema the schema that the answer is checked against
 * @param responseSchema the schema to send as Gemini's response schema
 * @param answerFunction the function to declare in tool mode
 * @param instruction text to add to the last user message
 * @since 0.1.0
 */
public record OutputPlan(@Nullable OutputMode mode, @Nullable OutputSchema schema, @Nullable String responseSchema,
		@Nullable ToolDeclaration answerFunction, String instruction) {

	static final OutputPlan TEXT = new OutputPlan(null, null, null, null, "");

	static OutputPlan prompted(String instruction) {
		return new OutputPlan(OutputMode.PROMPTED, null, null, null, instruction);
	}

	public boolean isTyped() {
		return this.mode != null;
	}

}
