package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One model content on its way into a request, and the responses that its calls need.
 */
final class ModelStep {

	private static final String NO_RESULT = "No result is on record for this call.";

	private static final JsonNode EMPTY_TEXT = Parts.text("");

	final List<JsonNode> corrections = new ArrayList<>();

	final List<JsonNode> parts = new ArrayList<>();

	private final List<OpenCall> calls = new ArrayList<>();

	void addCall(ObjectNode part, @Nullable ToolCall toolCall, @Nullable JsonNode response) {
		this.parts.add(part);
		this.calls.add(new OpenCall(part, toolCall, response));
	}

	boolean isEmpty() {
		for (JsonNode part : this.parts) {
			if (!EMPTY_TEXT.equals(part)) {
				return false;
			}
		}
		return true;
	}

	boolean runsTools() {
		return this.calls.stream().anyMatch((call) -> call.toolCall != null);
	}

	boolean hasCalls() {
		return !this.calls.isEmpty();
	}

	// Ids pair first, so that a result without one cannot take another's call. Returns
	// the results that fit no call.
	List<ToolResult> accept(List<ToolResult> results) {
		List<ToolResult> left = new ArrayList<>(results);
		left.removeIf((result) -> StringUtils.hasText(result.id())
				&& answer(result, (call) -> result.id().equals(call.id())));
		left.removeIf((result) -> answer(result, (call) -> Objects.equals(result.name(), call.name())
				&& !(StringUtils.hasText(result.id()) && StringUtils.hasText(call.id()))));
		return left;
	}

	private boolean answer(ToolResult result, Predicate<ToolCall> fits) {
		for (OpenCall call : this.calls) {
			if (call.response == null && call.toolCall != null && fits.test(call.toolCall)) {
				call.response = result.error() ? Parts.error(result.text()) : ToolResults.encode(result.text());
				return true;
			}
		}
		return false;
	}

	List<JsonNode> responses() {
		List<JsonNode> responses = new ArrayList<>(this.calls.size());
		for (OpenCall call : this.calls) {
			responses
				.add(Parts.responseTo(call.part, (call.response != null) ? call.response : Parts.error(NO_RESULT)));
		}
		return responses;
	}

	private static final class OpenCall {

		private final ObjectNode part;

		private final @Nullable ToolCall toolCall;

		private @Nullable JsonNode response;

		OpenCall(ObjectNode part, @Nullable ToolCall toolCall, @Nullable JsonNode response) {
			this.part = part;
			this.toolCall = toolCall;
			this.response = response;
		}

	}

}
