package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * A model step while its parts are being put together.
 */
final class StepDraft {

	private static final JsonNode EMPTY_TEXT = Parts.text("");

	final List<JsonNode> corrections = new ArrayList<>();

	final List<JsonNode> parts = new ArrayList<>();

	final List<ModelStep.Call> calls = new ArrayList<>();

	// A call that the application added or changed is written as the request's tools
	// declare it, so the step must not be cached.
	boolean dependsOnTools;

	void addCall(ObjectNode part, @Nullable ToolCall toolCall, @Nullable JsonNode response) {
		this.parts.add(part);
		this.calls.add(ModelStep.Call.of(part, toolCall, response));
	}

	ModelStep write(HistoryRules rules) {
		if (this.parts.stream().allMatch(EMPTY_TEXT::equals)) {
			return ModelStep.EMPTY;
		}
		List<Content> contents = new ArrayList<>();
		for (JsonNode correction : this.corrections) {
			contents.add(write(correction, rules));
		}
		contents.add(write(Parts.MODEL, this.parts, rules));
		return new ModelStep(List.copyOf(contents), List.copyOf(this.calls));
	}

	// Signing changes the parts, so it works on a copy of the correction.
	static Content write(JsonNode correction, HistoryRules rules) {
		return write(Json.string(correction, "role"), List.copyOf(correction.path("parts").deepCopy().values()), rules);
	}

	private static Content write(String role, List<JsonNode> parts, HistoryRules rules) {
		if (rules.replaceSignatures()) {
			Signatures.replaceAll(parts, rules.capabilities());
		}
		Signatures.signFirstCall(parts, rules.capabilities());
		return Content.of(role, parts);
	}

}
