package dev.geminitools.internal.check;

import java.util.Arrays;

import org.jspecify.annotations.Nullable;

/**
 * The finish reasons that asking again can cure, each with what the model is told and
 * what the application can do when that does not help.
 */
enum ToolFailure {

	MALFORMED_FUNCTION_CALL(
			"Make the call again as a function call, not as text or code, with arguments that are valid JSON.",
			"Simplify the tool's parameters, and do not ask for structured text before a call."),

	UNEXPECTED_TOOL_CALL("Call only the functions that are declared, or answer without one.",
			"Offer the tools that the prompt or the history mentions, or stop mentioning them."),

	TOO_MANY_TOOL_CALLS("Make a few calls at a time, and answer as soon as you have enough.",
			"Narrow the task, or offer a tool that takes several items at once."),

	// Gemini checks only the signatures after the latest user text, so sending one ends
	// the complaint.
	MISSING_THOUGHT_SIGNATURE("Go on from the results above.",
			"A call in the history lacks its thought signature. Use a chat memory that keeps message metadata, "
					+ "or set requires-thought-signatures: true under gemini-tools.models."),

	MALFORMED_RESPONSE("Give your reply again.", "Try again later, or with another model.");

	final String advice;

	final String remedy;

	ToolFailure(String advice, String remedy) {
		this.advice = advice;
		this.remedy = remedy;
	}

	static @Nullable ToolFailure of(String finishReason) {
		return Arrays.stream(values()).filter((failure) -> failure.name().equals(finishReason)).findAny().orElse(null);
	}

}
