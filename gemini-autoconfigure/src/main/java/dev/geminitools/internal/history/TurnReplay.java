package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Drafts the step of an assistant message from its stored turn.
 *
 * @param origin the backend and model that the request goes to
 * @param callParts writes the calls that the application has added or changed
 */
record TurnReplay(String origin, CallParts callParts) {

	// Null when the message has no readable turn.
	@Nullable StepDraft draft(AssistantMessage message) {
		StepDraft step = new StepDraft();
		ModelTurn turn = TurnReader.read(message, (changed) -> {
			step.dependsOnTools = true;
			return this.callParts.arguments(changed);
		});
		if (turn == null) {
			return null;
		}
		List<ToolCall> unsent = new ArrayList<>(message.getToolCalls());
		if (turn.origin().equals(this.origin)) {
			step.corrections.addAll(turn.corrections());
			Iterator<ModelTurn.Call> calls = turn.calls().iterator();
			for (JsonNode part : turn.parts()) {
				if (Parts.isCall(part)) {
					ModelTurn.Call call = calls.next();
					step.addCall((ObjectNode) part, call.toolCall(), call.response());
					unsent.remove(call.toolCall());
				}
				else {
					step.parts.add(part);
				}
			}
		}
		else {
			step.parts.addAll(portableParts(turn));
		}
		for (ToolCall call : unsent) {
			step.addCall(this.callParts.of(call), call, null);
			step.dependsOnTools = true;
		}
		return step;
	}

	// What another model or backend can read: no signatures, ids, thoughts or server-side
	// tool parts. An answer that came as a call becomes the message's text.
	private static List<JsonNode> portableParts(ModelTurn turn) {
		boolean textAsSent = turn.text().equals(Parts.answerText(turn.parts()));
		List<JsonNode> parts = new ArrayList<>();
		if (!textAsSent && !turn.text().isEmpty()) {
			parts.add(Parts.text(turn.text()));
		}
		for (JsonNode part : turn.parts()) {
			boolean unwantedText = Parts.isAnswerText(part) && (!textAsSent || Json.string(part, "text").isEmpty());
			if (!unwantedText && !Parts.isCall(part) && !Parts.isThought(part) && !Parts.isServerSide(part)) {
				((ObjectNode) part).remove(List.of(Parts.SIGNATURE, "partMetadata"));
				part.valueStream().filter(JsonNode::isObject).forEach((data) -> ((ObjectNode) data).remove("id"));
				parts.add(part);
			}
		}
		return parts;
	}

}
