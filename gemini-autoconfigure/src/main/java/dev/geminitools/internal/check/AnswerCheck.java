package dev.geminitools.internal.check;

import java.util.List;

import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.internal.binding.AnswerText;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.plan.OutputPlan;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.ValueCheck;
import dev.geminitools.internal.wire.ReplyCandidate;
import dev.geminitools.output.OutputMode;

/**
 * Checks a typed answer that came as text.
 */
record AnswerCheck(CandidateCheck settings, ReplyCandidate candidate) {

	Verdict check(String text) {
		OutputPlan output = this.settings.plan().output();
		if (!this.settings.checksAnswer()) {
			return new Verdict.Accepted(text, List.of());
		}
		AnswerText.Found answer = output.mayBeQuoted() ? AnswerText.whole(text) : AnswerText.find(text);
		List<String> violations = List.of(text.isBlank() ? "the answer is empty" : "the answer is not JSON");
		if (answer != null) {
			ValueCheck.Result result = output.check(answer.value());
			violations = result.violations();
			if (violations.isEmpty()) {
				return new Verdict.Accepted(
						result.value().equals(answer.value()) ? answer.json() : Json.write(result.value()), List.of());
			}
		}
		else if (output.mayBeQuoted()) {
			return new Verdict.Accepted(text, List.of());
		}
		ToolDeclaration function = this.settings.plan().toolset().answerFunction();
		String request = "Your answer was not accepted: " + String.join("; ", violations) + ". "
				+ ((function != null) ? "Give it by calling " + function.wireName() + "."
						: "Answer again, with nothing but JSON that fits the schema.")
				+ ((output.mode() == OutputMode.PROMPTED) ? " Do not invent values." : "");
		return new Verdict.Correctable(Verdict.Fault.ANSWER,
				this.settings.feedback(this.candidate, List.of(Parts.text(request))),
				new GeminiOutputException(violations, text));
	}

}
