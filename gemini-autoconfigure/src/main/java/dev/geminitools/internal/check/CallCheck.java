package dev.geminitools.internal.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.tool.ToolCallback;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.error.GeminiToolCallException;
import dev.geminitools.internal.callback.GuardFeedbackException;
import dev.geminitools.internal.callback.JavaToolDefinition;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.history.LocalIds;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.plan.RequestPlan;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.ValueCheck;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * Checks all calls of a batch before any runs. One bad call holds back the others, so
 * that none runs twice.
 */
record CallCheck(CandidateCheck settings, ReplyCandidate candidate) {

	private static final String HELD_BACK = "Not run. Another call of this turn was not valid; make this call again together with the corrected one.";

	private static final String ANSWERED_EARLY = "Not accepted, because you called other functions too. Answer again once you have read their results.";

	Verdict check(List<JsonNode> parts, String text) {
		List<Checked> calls = parts.stream().map(this::check).toList();
		long answers = calls.stream().filter(Checked::isAnswer).count();
		if (answers == calls.size()) {
			return checkAnswers(calls);
		}
		// A call of the answer function beside other calls comes before their results, so
		// it is refused even if it is valid.
		for (Checked call : calls) {
			if (!call.isAnswer() && !call.violations().isEmpty()) {
				Verdict.Fault fault = (call.function() != null) ? Verdict.Fault.ARGUMENTS : Verdict.Fault.UNKNOWN_TOOL;
				return reject(calls, fault, new GeminiToolCallException(call.name(), call.violations()));
			}
		}
		return new Verdict.Accepted(text, calls.stream().map(this::handOver).toList());
	}

	private Verdict checkAnswers(List<Checked> calls) {
		Checked answer = calls.get(0);
		if (calls.stream().anyMatch((other) -> !other.arguments().equals(answer.arguments()))) {
			List<String> violations = List.of("there are several different answers; give one");
			return reject(calls.stream().map((call) -> call.with(violations)).toList(), Verdict.Fault.ANSWER,
					new GeminiOutputException(violations, answer.input()));
		}
		if (!answer.violations().isEmpty()) {
			return reject(calls, Verdict.Fault.ANSWER, new GeminiOutputException(answer.violations(), answer.input()));
		}
		return new Verdict.Accepted(answer.input(),
				Collections.nCopies(calls.size(), new ModelTurn.Call(null, Json.object().put("result", "Delivered."))));
	}

	private Checked check(JsonNode part) {
		RequestPlan plan = this.settings.plan();
		JsonNode call = part.path(Parts.FUNCTION_CALL);
		JsonNode arguments = call.hasNonNull("args") ? call.get("args") : Json.object();
		ToolDeclaration function = plan.toolset().called(Json.string(call, "name"));
		if (function == null || !plan.choice().allows(function)) {
			List<String> available = plan.toolset()
				.functions()
				.stream()
				.filter(plan.choice()::allows)
				.map(ToolDeclaration::wireName)
				.toList();
			return new Checked(part, null, false, arguments,
					List.of("no such tool is available; " + (available.isEmpty() ? "answer without a call"
							: "the available tools are " + String.join(", ", available))));
		}
		boolean isAnswer = function.equals(plan.toolset().answerFunction());
		if (!(isAnswer ? this.settings.checksAnswer() : this.settings.validateArguments())) {
			return new Checked(part, function, isAnswer, arguments, List.of());
		}
		ValueCheck.Result result = function.check(arguments);
		return new Checked(part, function, isAnswer, result.value(), result.violations().isEmpty()
				? bindingViolations(function, isAnswer, function.input(result.value())) : result.violations());
	}

	private List<String> bindingViolations(ToolDeclaration function, boolean isAnswer, String input) {
		if (isAnswer) {
			return this.settings.plan().output().target().violations(Json.MAPPER.readTree(input));
		}
		ToolCallback callback = this.settings.plan().toolset().callbackOf(function);
		return (callback != null && callback.getToolDefinition() instanceof JavaToolDefinition definition)
				? definition.violations(input) : List.of();
	}

	private ModelTurn.Call handOver(Checked call) {
		if (call.isAnswer()) {
			return new ModelTurn.Call(null, Parts.error(ANSWERED_EARLY));
		}
		String id = Json.string(call.part().path(Parts.FUNCTION_CALL), "id");
		return new ModelTurn.Call(
				new ToolCall(id.isEmpty() ? LocalIds.next() : id, "function", call.name(), call.input()), null);
	}

	private Verdict reject(List<Checked> calls, Verdict.Fault fault, NonTransientAiException failure) {
		List<JsonNode> responses = new ArrayList<>();
		for (Checked call : calls) {
			String reason = call.violations().isEmpty() ? HELD_BACK
					: GuardFeedbackException.correction(call.violations());
			responses.add(Parts.responseTo(call.part(), Parts.error(reason)));
		}
		return new Verdict.Correctable(fault, this.settings.feedback(this.candidate, responses), failure);
	}

	private record Checked(JsonNode part, @Nullable ToolDeclaration function, boolean isAnswer, JsonNode arguments,
			List<String> violations) {

		Checked with(List<String> violations) {
			return new Checked(this.part, this.function, this.isAnswer, this.arguments, violations);
		}

		String name() {
			return (this.function != null) ? this.function.name()
					: Json.string(this.part.path(Parts.FUNCTION_CALL), "name");
		}

		String input() {
			return Objects.requireNonNull(this.function).input(this.arguments);
		}

	}

}
