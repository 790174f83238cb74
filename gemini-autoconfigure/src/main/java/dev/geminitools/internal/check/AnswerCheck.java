package dev.geminitools.internal.check;

import java.util.List;

import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.plan.OutputSchema;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.ValueCheck;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * Checks a typed answer that came as text.
 */
record AnswerCheck(CandidateCheck settings, ReplyCandidate candidate) {

	private static final String FENCE = "```";

	Verdict check(String text) {
		OutputSchema schema = this.settings.plan().output().schema();
		if (schema == null || !this.settings.validateOutput()) {
			return new Verdict.Accepted(text, List.of());
		}
		String json = withoutFence(text);
		JsonNode answer = Json.tryRead(json);
		List<String> violations = List.of(text.isBlank() ? "the answer is empty" : "the answer is not JSON");
		if (answer != null) {
			ValueCheck.Result result = schema.check(answer);
			violations = result.violations().isEmpty() ? this.settings.plan().output().binding().apply(result.value())
					: result.violations();
			if (violations.isEmpty()) {
				return new Verdict.Accepted(result.value().equals(answer) ? json : Json.write(result.value()),
						List.of());
			}
		}
		ToolDeclaration function = this.settings.plan().toolset().answerFunction();
		String request = "Your answer was not accepted: " + String.join("; ", violations) + ". "
				+ ((function != null) ? "Give it by calling " + function.wireName() + "."
						: "Answer again, with nothing but JSON that fits the schema.");
		return new Verdict.Correctable(Verdict.Fault.ANSWER,
				this.settings.feedback(this.candidate, List.of(Parts.text(request))),
				new GeminiOutputException(violations, text));
	}

	private static String withoutFence(String text) {
		String stripped = text.strip();
		int firstLineEnd = stripped.indexOf('\n');
		boolean fenced = stripped.startsWith(FENCE) && stripped.endsWith(FENCE) && firstLineEnd > 0;
		return fenced ? stripped.substring(firstLineEnd + 1, stripped.length() - FENCE.length()).strip() : text;
	}

}
