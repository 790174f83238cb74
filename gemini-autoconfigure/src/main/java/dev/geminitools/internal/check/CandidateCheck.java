package dev.geminitools.internal.check;

import java.util.List;
import java.util.Set;

import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.internal.history.History;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.plan.RequestPlan;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * Checks a candidate's finish reason and typed answer, and has its calls checked.
 */
public record CandidateCheck(RequestPlan plan, boolean validateArguments, boolean validateOutput) {

	private static final Set<String> TOOL_FAILURES = Set.of("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL",
			"TOO_MANY_TOOL_CALLS", "MISSING_THOUGHT_SIGNATURE", "MALFORMED_RESPONSE");

	public Verdict check(ReplyCandidate candidate) {
		String reason = candidate.finishReason();
		String text = candidate.text();
		List<JsonNode> calls = candidate.calls();
		if ("STOP".equals(reason)) {
			return calls.isEmpty() ? new AnswerCheck(this, candidate).check(text)
					: new CallCheck(this, candidate).check(calls, text);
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

	List<JsonNode> feedback(ReplyCandidate candidate, List<JsonNode> userParts) {
		JsonNode user = Parts.content(Parts.USER, userParts);
		if (candidate.parts().isEmpty()) {
			return List.of(user);
		}
		return List.of(Parts.content(Parts.MODEL, History.signed(candidate.parts(), this.plan.capabilities())), user);
	}

}
