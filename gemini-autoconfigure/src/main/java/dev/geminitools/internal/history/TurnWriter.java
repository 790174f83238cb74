package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Writes a turn as {@code geminiTurn}: one JSON string, so that any chat memory can store
 * it. It has numbers and references in place of what {@link MessageContent} holds, so
 * that what an application redacts from a message is gone.
 */
final class TurnWriter {

	static final int VERSION = 2;

	private final ModelTurn turn;

	private final HeldArguments arguments;

	private final boolean isAnswerCall;

	private TurnWriter(ModelTurn turn) {
		this.turn = turn;
		this.arguments = new HeldArguments(turn.calls(), turn.text());
		this.isAnswerCall = !turn.calls().isEmpty() && turn.toolCalls().isEmpty();
	}

	static String write(ModelTurn turn, boolean messageHoldsMedia) {
		return Json.write(new TurnWriter(turn).toJson(messageHoldsMedia));
	}

	private ObjectNode toJson(boolean messageHoldsMedia) {
		ObjectNode json = Json.object().put("version", VERSION).put("origin", this.turn.origin());
		String shownAttempts = "";
		if (!this.turn.corrections().isEmpty() && !this.turn.toolCalls().isEmpty()) {
			shownAttempts = shownAttempts();
			json.set("corrections", corrections(!shownAttempts.isEmpty()));
		}
		List<ObjectNode> parts = this.turn.parts()
			.stream()
			.filter((part) -> !isDraftImage(part))
			.map((part) -> (ObjectNode) part.deepCopy())
			.collect(Collectors.toCollection(ArrayList::new));
		String thoughts = Parts.thoughts(this.turn.parts());
		if (!thoughts.isEmpty()) {
			parts.stream().filter(Parts::isThought).forEach(TurnWriter::leaveLength);
			json.put("thoughtsCheck", MessageContent.checkOf(thoughts));
		}
		String text = shownAttempts + leaveOutText(parts);
		if (!text.isEmpty()) {
			json.put("textLength", text.length()).put("textCheck", MessageContent.checkOf(text));
		}
		if (messageHoldsMedia) {
			parts.stream().filter(Parts::isMedia).forEach(TurnWriter::leaveCheck);
		}
		json.set("parts", Json.array(parts));
		List<ObjectNode> calls = parts.stream().filter(Parts::isCall).toList();
		for (int i = 0; i < calls.size(); i++) {
			json.withArrayProperty("calls").add(call(calls.get(i), i));
		}
		return json;
	}

	// Returns the end of the message's text that this turn stands for. A stream's message
	// starts with the text of earlier rounds and attempts.
	private String leaveOutText(List<ObjectNode> parts) {
		String given = this.turn.text();
		String sent = Parts.answerText(this.turn.parts());
		if (given.endsWith(sent)) {
			parts.stream().filter(Parts::isAnswerText).forEach(TurnWriter::leaveLength);
			return this.isAnswerCall ? given : sent;
		}
		if (!this.isAnswerCall && !given.isEmpty()) {
			// The message has the answer mended, or without its code fence.
			List<ObjectNode> texts = parts.stream().filter(Parts::isAnswerText).toList();
			texts.forEach((part) -> part.put("text", ""));
			texts.get(0).put("text", given.length());
			parts.removeIf(Parts::isBlank);
		}
		return given;
	}

	private JsonNode call(ObjectNode part, int position) {
		ModelTurn.Call call = this.turn.calls().get(position);
		ToolCall given = call.toolCall();
		leaveReferences(part, (sent) -> (given != null || this.isAnswerCall) ? this.arguments.refer(sent, position)
				: this.arguments.referByValue(sent));
		if (given == null) {
			return Json.object().set("response", call.response());
		}
		return Json.object()
			.put("id", given.id())
			.put("name", given.name())
			.put("check", MessageContent.checkOf(given.arguments()));
	}

	// The text of the rejected attempts, if a stream has put it into the message.
	private String shownAttempts() {
		String text = Parts.answerText(Parts.ofModel(this.turn.corrections()));
		return this.turn.text().endsWith(text + Parts.answerText(this.turn.parts())) ? text : "";
	}

	// The later rounds of the loop learn from a rejected call and its error. They need
	// neither that attempt's thoughts nor text that nobody has seen.
	private ArrayNode corrections(boolean textWasShown) {
		List<JsonNode> corrections = this.turn.corrections().stream().map(JsonNode::deepCopy).toList();
		for (JsonNode part : Parts.ofModel(corrections)) {
			if (Parts.isCall(part)) {
				leaveReferences(part, this.arguments::referByValue);
			}
			else if (textWasShown && Parts.isAnswerText(part)) {
				leaveLength((ObjectNode) part);
			}
			else if (part.has("text")) {
				((ObjectNode) part).put("text", "");
			}
		}
		return Json.array(Parts.without(corrections, (part) -> Parts.isBlank(part) || isDraftImage(part)));
	}

	// An image that the model drew while thinking is large, and Gemini does not sign it.
	private static boolean isDraftImage(JsonNode part) {
		return Parts.isThought(part) && part.has("inlineData") && !part.has(Parts.SIGNATURE);
	}

	private static void leaveLength(ObjectNode part) {
		String text = Json.string(part, "text");
		if (!text.isEmpty()) {
			part.put("text", text.length());
		}
	}

	private static void leaveCheck(ObjectNode part) {
		int check = MessageContent.checkOf(MediaParts.read(part));
		MediaParts.dataOwner(part).put(MediaParts.dataName(part), check);
	}

	private static void leaveReferences(JsonNode part, UnaryOperator<JsonNode> references) {
		ObjectNode call = (ObjectNode) part.get(Parts.FUNCTION_CALL);
		if (call.hasNonNull("args")) {
			call.set(HeldArguments.MEMBER, references.apply(call.remove("args")));
		}
	}

}
