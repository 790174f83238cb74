package dev.geminitools.internal.plan;

import java.util.Objects;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.binding.AnswerType;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.validation.ValueCheck;
import dev.geminitools.output.OutputMode;

/**
 * How one request obtains its answer.
 *
 * @param mode the mode in use, never {@code AUTO}; {@code null} for plain text
 * @param schema the schema that the answer is checked against
 * @param responseSchema the schema to send as Gemini's response schema
 * @param answerFunction the function to declare in tool mode
 * @param instruction text to add to the last user message
 * @param target what the answer has to become in Java
 * @param mayBeQuoted whether the schema is from the middle of the user's own text, which
 * may only speak of it, so that prose is an answer too
 */
public record OutputPlan(@Nullable OutputMode mode, @Nullable OutputSchema schema, @Nullable String responseSchema,
		@Nullable ToolDeclaration answerFunction, String instruction, OutputTarget target, boolean mayBeQuoted) {

	static final OutputPlan TEXT = new OutputPlan(null, null, null, null, "", OutputTarget.UNKNOWN, false);

	static OutputPlan prompted(@Nullable OutputSchema schema, String instruction, OutputTarget target,
			boolean mayBeQuoted) {
		return new OutputPlan(OutputMode.PROMPTED, schema, null, null, instruction, target, mayBeQuoted);
	}

	public boolean isTyped() {
		return this.mode != null;
	}

	// An answer with checkAnswer rules is validated even when
	// gemini-tools.output.validate is off, because the rules expect a valid value.
	public boolean isChecked(boolean validateOutput) {
		return this.schema != null && (validateOutput || this.target.hasRules());
	}

	// Checks an answer that came as text, and not through the answer function.
	public ValueCheck.Result check(JsonNode answer) {
		OutputSchema schema = Objects.requireNonNull(this.schema);
		AnswerType type = this.target.type();
		ValueCheck.Result result = (this.mode != OutputMode.PROMPTED) ? schema.check(answer)
				: (type != null && this.target.ownsSchema()) ? type.checkPrompted(answer)
						: schema.checkPrompted(answer);
		return result.violations().isEmpty()
				? new ValueCheck.Result(result.value(), this.target.violations(result.value())) : result;
	}

}
