package dev.geminitools.internal.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.binding.CheckFailedException;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.plan.RequestPlan;
import dev.geminitools.internal.wire.ModelReply;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * Checks a candidate's finish reason and typed answer, and has its calls checked.
 */
public record CandidateCheck(RequestPlan plan, boolean validateArguments, boolean validateOutput) {

	public static final Set<String> FILTERS = Set.of("SAFETY", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR",
			"ESCALATION", "IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT");

	// The shown text is what a stream's subscriber has had of this reply.
	public Map<ReplyCandidate, Verdict> checkAll(ModelReply reply, String shown) {
		Map<ReplyCandidate, Verdict> verdicts = new LinkedHashMap<>();
		try {
			reply.candidates().forEach((candidate) -> verdicts.put(candidate, check(candidate, shown)));
		}
		catch (RuntimeException ex) {
			throw ex;
		}
		catch (Throwable ex) {
			// These are wrapped because Reactor does not signal some Errors to the
			// subscriber, and Kotlin code throws checked exceptions without declaring
			// them.
			throw new CheckFailedException("The check of Gemini's reply", ex);
		}
		AnswerConverter<?> converter = this.plan.output().target().converter();
		for (Verdict verdict : verdicts.values()) {
			if (converter != null && verdict instanceof Verdict.Accepted accepted) {
				converter.accepted(accepted.text(), this.validateOutput);
			}
		}
		return verdicts;
	}

	boolean checksAnswer() {
		return this.plan.output().isChecked(this.validateOutput);
	}

	private Verdict check(ReplyCandidate candidate, String shown) {
		String reason = candidate.finishReason();
		String text = candidate.text();
		List<JsonNode> calls = candidate.calls();
		if ("STOP".equals(reason)) {
			return calls.isEmpty() ? checkText(candidate, text) : new CallCheck(this, candidate).check(calls, text);
		}
		if ("MAX_TOKENS".equals(reason) && calls.isEmpty() && !text.isBlank() && !this.plan.output().isTyped()) {
			return new Verdict.Accepted(text, List.of());
		}
		ToolFailure failure = ToolFailure.of(reason);
		return (failure != null) ? askAgain(failure, candidate.finishDetail(), text, shown) : new Verdict.Failed(
				new GeminiFinishException(reason, (candidate.finishDetail() + " " + remedy(reason)).strip(), text));
	}

	private static String remedy(String reason) {
		return switch (reason) {
			case "MAX_TOKENS" ->
				"The answer was not complete at the token limit, which thoughts count against. Raise max-output-tokens, or lower the thinking level or budget.";
			case "CONTINUATION" -> "The answer cannot be continued. Ask for one candidate, or for less at a time.";
			case "RECITATION", "IMAGE_RECITATION" ->
				"The answer was too close to its training data. Ask for it in the model's own words.";
			case "LANGUAGE" -> "Ask in a language that the model supports.";
			default -> FILTERS.contains(reason)
					? "A filter stopped the answer. Reword the prompt, or review the safety settings." : "";
		};
	}

	private Verdict checkText(ReplyCandidate candidate, String text) {
		if (WrittenCalls.areAllOf(text, this.plan.toolset())) {
			return askAgain(ToolFailure.MALFORMED_FUNCTION_CALL, "The call was written as text.", text, "");
		}
		if (text.isBlank() && candidate.parts().stream().noneMatch(Parts::isMedia)) {
			return new Verdict.Correctable(Verdict.Fault.EMPTY,
					List.of(Parts
						.userContent("Your last reply was empty. Go on from what you have, until you can answer.")),
					new GeminiOutputException(List.of("the answer is empty"), text));
		}
		return new AnswerCheck(this, candidate).check(text);
	}

	// The candidate is not sent back: it may hold calls that Gemini itself would refuse.
	private Verdict askAgain(ToolFailure failure, String detail, String text, String shown) {
		boolean callable = this.plan.toolset().functions().stream().anyMatch(this.plan.choice()::allows);
		String request = "Your last reply failed with " + failure + ", and nothing in it was run. "
				+ (callable ? failure.advice : "No function is available, so answer without one.");
		List<JsonNode> feedback = shown.isBlank() ? List.of(Parts.userContent(request)) : List.of(
				Parts.content(Parts.MODEL, List.of(Parts.text(shown))),
				Parts.userContent(request + " The user has already seen the text of that reply, so do not repeat it."));
		return new Verdict.Correctable(Verdict.Fault.MALFORMED_CALL, feedback,
				new GeminiFinishException(failure.name(), (detail + " " + failure.remedy).strip(), text));
	}

	List<JsonNode> feedback(ReplyCandidate candidate, List<JsonNode> userParts) {
		JsonNode user = Parts.content(Parts.USER, userParts);
		if (candidate.parts().isEmpty()) {
			return List.of(user);
		}
		return List.of(Parts.content(Parts.MODEL, candidate.parts()), user);
	}

}
