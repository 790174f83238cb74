package dev.geminitools.internal.plan;

import org.jspecify.annotations.Nullable;

import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.output.OutputMode;

/**
 * How one request obtains its answer.
 *
 * @param mode the mode in use, never {@code AUTO}; {@code null} for plain text
 * @param schema the schema that the answer is checked against
 * @param responseSchema the schema to send as Gemini's response schema
 * @param answerFunction the function to declare in tool mode
 * @param instruction text to add to the last user message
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
