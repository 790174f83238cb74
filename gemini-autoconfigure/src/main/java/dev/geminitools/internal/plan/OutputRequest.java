package dev.geminitools.internal.plan;

import java.util.List;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.binding.AnswerType;
import dev.geminitools.internal.binding.Constraints;
import dev.geminitools.output.OutputMode;

/**
 * Carries a converter's format and the wanted mode from an advisor to the model, as an
 * attachment of the options.
 *
 * @param mode the wanted mode
 * @param format the converter's instruction; empty where Spring AI sets the schema itself
 * @param type the answer's type, if the converter is the starter's
 * @param constraints validates a value of that type
 */
public record OutputRequest(OutputMode mode, String format, @Nullable AnswerType<?> type, Constraints constraints) {

	private static final String FORMAT_START = "Your response should be in JSON format.";

	private static final String SCHEMA_START = "Here is the JSON Schema instance your output must adhere to:";

	private static final String FENCE = "```";

	// Whether Spring AI has put its format instruction into this text.
	public static boolean isPromptedIn(String text) {
		return text.contains(SCHEMA_START);
	}

	List<String> bindingViolations(JsonNode answer) {
		return (this.type != null) ? this.type.violations(answer, this.constraints) : List.of();
	}

	// Spring AI gives advisors only the format's text. Null when that holds no schema.
	@Nullable Format parse() {
		if (this.type != null) {
			return new Format(this.type.getJsonSchema(), "");
		}
		int sentence = this.format.indexOf(SCHEMA_START);
		int open = (sentence >= 0) ? this.format.indexOf(FENCE, sentence) : -1;
		if (open < 0) {
			return null;
		}
		// A description inside the schema may hold a fence, so the last that closes JSON
		// wins.
		int close = this.format.lastIndexOf("}" + FENCE) + 1;
		if (close <= open) {
			return null;
		}
		int start = this.format.lastIndexOf(FORMAT_START, sentence);
		String rest = this.format.substring(0, (start >= 0) ? start : sentence)
				+ this.format.substring(close + FENCE.length());
		return new Format(this.format.substring(open + FENCE.length(), close), rest.strip());
	}

	/**
	 * A schema, and whatever a custom converter says beside it.
	 */
	record Format(String schema, String otherInstructions) {
	}

}
