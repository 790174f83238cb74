package dev.geminitools.internal.check;

import java.util.List;

import org.springframework.ai.retry.NonTransientAiException;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiToolCallException;
import dev.geminitools.internal.history.ModelTurn;

/**
 * What the check made of a candidate.
 */
public sealed interface Verdict {

	/**
	 * The candidate goes to the application with this text and these calls.
	 */
	record Accepted(String text, List<ModelTurn.Call> calls) implements Verdict {
	}

	/**
	 * Gemini can be told what was wrong. The failure is thrown when it cannot be asked
	 * again.
	 */
	record Correctable(Fault fault, List<JsonNode> feedback, NonTransientAiException failure) implements Verdict {

		// The failure's message also says that no correction is left.
		public String reason() {
			if (this.failure instanceof GeminiToolCallException call) {
				return "The call of '" + call.getToolName() + "' is not valid: "
						+ String.join("; ", call.getViolations());
			}
			return (this.failure instanceof GeminiFinishException finish)
					? "Gemini stopped with " + finish.getFinishReason() : String.valueOf(this.failure.getMessage());
		}

	}

	/**
	 * Asking again would not help.
	 */
	record Failed(NonTransientAiException failure) implements Verdict {
	}

	/**
	 * Why Gemini is asked again.
	 */
	enum Fault {

		ARGUMENTS, UNKNOWN_TOOL, MALFORMED_CALL, ANSWER, EMPTY

	}

}
