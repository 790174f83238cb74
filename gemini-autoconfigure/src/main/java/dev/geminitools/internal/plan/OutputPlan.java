package dev.geminitools.internal.plan;

import java.util.List;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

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
 * @param binding tells why an answer that fits the schema is no value of its Java type
 */
public record OutputPlan(@Nullable OutputMode mode, @Nullable OutputSchema schema, @Nullable String responseSchema,
		@Nullable ToolDeclaration answerFunction, String instruction, Function<JsonNode, List<String>> binding) {

	static final Function<JsonNode, List<String>> UNBOUND = (answer) -> List.of();

	static final OutputPlan TEXT = new OutputPlan(null, null, null, null, "", UNBOUND);

	static OutputPlan prompted(String instruction) {
		return new OutputPlan(OutputMode.PROMPTED, null, null, null, instruction, UNBOUND);
	}

	public boolean isTyped() {
		return this.mode != null;
	}

}
