package dev.geminitools.internal.plan;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.output.OutputMode;

/**
 * Carries a converter's format and the wanted mode from an advisor to the model, among
 * the tools, which are all that Spring AI lets through.
 */
public record OutputRequest(OutputMode mode, String format) implements ToolCallback {

	private static final String FORMAT_START = "Your response should be in JSON format.";

	private static final String SCHEMA_START = "Here is the JSON Schema instance your output must adhere to:";

	private static final String FENCE = "```";

	// Whether Spring AI has put its format instruction into this text.
	public static boolean isPromptedIn(String text) {
		return text.contains(SCHEMA_START);
	}

	// Spring AI gives advisors only the format's text. Null when that holds no schema.
	@Nullable Format parse() {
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

	@Override
	public ToolDefinition getToolDefinition() {
		throw misplaced();
	}

	@Override
	public String call(String toolInput) {
		throw misplaced();
	}

	private static GeminiRequestException misplaced() {
		return new GeminiRequestException(
				"Gemini's output modes need a GeminiChatModel, and this ChatClient has Spring AI's GoogleGenAiChatModel.");
	}

	/**
	 * A schema, and whatever a custom converter says beside it.
	 */
	record Format(String schema, String otherInstructions) {
	}

}
