package dev.geminitools.chat;

import java.util.List;
import java.util.Set;

import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.history.History;
import dev.geminitools.history.Parts;
import dev.geminitools.json.Json;
import dev.geminitools.output.OutputSchema;
import dev.geminitools.tool.SchemaCheck;
import dev.geminitools.tool.ToolDeclaration;

/**
 * Checks a candidate's finish reason and typed answer, and has its calls checked.
 */
record CandidateCheck(RequestPlan plan, boolean validateArguments, boolean validateOutput) {

	private static final Set<String> TOOL_FAILURES = Set.of("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL",
			"TOO_MANY_TOOL_CALLS", "MISSING_THOUGHT_SIGNATURE", "MALFORMED_RESPONSE");

	private static final String FENCE = "```";

	Verdict check(ReplyCandidate candidate) {
		String reason = candidate.finishReason();
		String text = candidate.text();
		List<JsonNode> calls = candidate.calls();
		if ("STOP".equals(reason)) {
			return calls.isEmpty() ? checkAnswer(candidate, text) : new CallCheck(this, candidate).check(calls, text);
		}
		if ("MAX_TOKENS".equals(reason)) {
			boolean usable = calls.isEmpty() && !text.isBlank() && !this.plan.output().isTyped();
			return usable ? new Verdict.Accepted(text, List.of()) : new Verdict.Failed(new GeminiFinishException(reason,
					"The answer was not complete at the token limit, which thoughts count against. Raise max-output-tokens, or lower the thinking level or budget.",
					text));
		}
		GeminiFinishException failure = new GeminiFinishException(reason, candidate.finishDetail(), text);
		if (!TOOL_FAILURES.contains(reason)) {
			return new Verdict.Failed(failure);
		}
		// The candidate is not sent back: it may hold calls that Gemini itself would
		// refuse.
		String advice = this.plan.toolset().functions().isEmpty() ? "No function is available, so answer without one."
				: "Try again. Call only declared functions, a few at a time, with arguments that are valid JSON.";
		return new Verdict.Correctable(Verdict.Fault.MALFORMED_CALL,
				List.of(Parts
					.userContent("Your last reply failed with " + reason + ", and nothing in it was run. " + advice)),
				failure);
	}

	private Verdict checkAnswer(ReplyCandidate candidate, String text) {
		OutputSchema schema = this.plan.output().schema();
		if (schema == null || !this.validateOutput) {
			return new Verdict.Accepted(text, List.of());
		}
		String json = withoutFence(text);
		JsonNode answer = Json.tryRead(json);
		List<String> violations = List.of(text.isBlank() ? "the answer is empty" : "the answer is not JSON");
		if (answer != null) {
			SchemaCheck.Result result = schema.check(answer);
			if (result.violations().isEmpty()) {
				return new Verdict.Accepted(result.value().equals(answer) ? json : Json.write(result.value()),
						List.of());
			}
			violations = result.violations();
		}
		ToolDeclaration function = this.plan.toolset().answerFunction();
		String request = "Your answer was not accepted: " + String.join("; ", violations) + ". "
				+ ((function != null) ? "Give it by calling " + function.wireName() + "."
						: "Answer again, with nothing but JSON that fits the schema.");
		return new Verdict.Correctable(Verdict.Fault.ANSWER, feedback(candidate, List.of(Parts.text(request))),
				new GeminiOutputException(violations, text));
	}

	private static String withoutFence(String text) {
		String stripped = text.strip();
		int firstLineEnd = stripped.indexOf('\n');
		boolean fenced = stripped.startsWith(FENCE) && stripped.endsWith(FENCE) && firstLineEnd > 0;
		return fenced ? stripped.substring(firstLineEnd + 1, stripped.length() - FENCE.length()).strip() : text;
	}

	List<JsonNode> feedback(ReplyCandidate candidate, List<JsonNode> userParts) {
		JsonNode user = Parts.content(Parts.USER, userParts);
		if (candidate.parts().isEmpty()) {
			return List.of(user);
		}
		return List.of(Parts.content(Parts.MODEL, History.signed(candidate.parts(), this.plan.capabilities())), user);
	}

}
