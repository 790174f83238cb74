package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.content.Media;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.declaration.WireNames;
import dev.geminitools.internal.support.Json;

/**
 * Turns an assistant message into a model step: as Gemini sent it where that is on record
 * and still true, otherwise from its text and calls.
 */
final class AssistantSteps {

	private final String origin;

	private final boolean replaceSignatures;

	private final PlainTurns plainTurns;

	private final Toolset toolset;

	private final Function<List<Media>, List<JsonNode>> mediaParts;

	AssistantSteps(HistoryRules rules, Toolset toolset, Function<List<Media>, List<JsonNode>> mediaParts) {
		this.origin = ModelTurn.originOf(rules.capabilities());
		this.replaceSignatures = rules.replaceSignatures();
		this.plainTurns = new PlainTurns(this.origin);
		this.toolset = toolset;
		this.mediaParts = mediaParts;
	}

	ModelStep of(AssistantMessage message) {
		JsonNode plain = this.plainTurns.partsOf(message);
		if (plain != null && !this.replaceSignatures) {
			ModelStep step = new ModelStep();
			step.parts.add(plain);
			return step;
		}
		ModelTurn turn = ModelTurn.from(message);
		if (turn == null) {
			return rebuild(message);
		}
		return turn.origin().equals(this.origin) ? replay(turn, message) : replay(portable(turn), message);
	}

	// Stands in for calls that a memory dropped, so that their results stay tool results
	// rather than become the user's words.
	ModelStep callsFor(List<ToolResult> results) {
		return callsFor(results, false);
	}

	// These calls are in the cache, under the ids that Gemini gave them.
	ModelStep cachedCallsFor(List<ToolResult> results) {
		return callsFor(results, true);
	}

	private ModelStep callsFor(List<ToolResult> results, boolean withIds) {
		ModelStep step = new ModelStep();
		for (ToolResult result : results) {
			ToolCall call = new ToolCall(result.id(), "function", result.name(), "");
			ObjectNode part = callPart(call);
			if (withIds && StringUtils.hasText(call.id()) && !LocalIds.isLocal(call.id())) {
				part.withObjectProperty(Parts.FUNCTION_CALL).put("id", call.id());
			}
			step.addCall(part, call, null);
		}
		step.accept(results);
		return step;
	}

	private ModelStep replay(ModelTurn turn, AssistantMessage message) {
		ModelStep step = new ModelStep();
		String text = Objects.requireNonNullElse(message.getText(), "");
		// A stream's message starts with the text of its earlier rounds.
		boolean textStands = text.endsWith(turn.text());
		String newText = textStands ? text.substring(0, text.length() - turn.text().length()) : text;
		List<ToolCall> unsent = new ArrayList<>(message.getToolCalls());
		Iterator<ModelTurn.Call> calls = turn.calls().iterator();
		int textPosition = -1;
		for (JsonNode part : turn.parts()) {
			if (Parts.isCall(part)) {
				replayCall(step, (ObjectNode) part, calls.next(), unsent, textStands);
				continue;
			}
			if (textPosition < 0 && Parts.isAnswerText(part)) {
				textPosition = step.parts.size();
			}
			if (textStands || !Parts.isAnswerText(part)) {
				step.parts.add(part);
			}
		}
		if (!newText.isEmpty()) {
			step.parts.add(Math.max(textPosition, 0), Parts.text(newText));
		}
		unsent.forEach((call) -> step.addCall(callPart(call), call, null));
		// Rejected attempts hold earlier versions of what the application may have
		// changed.
		if (textStands && turn.calls()
			.stream()
			.map(ModelTurn.Call::toolCall)
			.filter(Objects::nonNull)
			.toList()
			.equals(message.getToolCalls())) {
			step.corrections.addAll(turn.corrections());
		}
		return step;
	}

	private void replayCall(ModelStep step, ObjectNode part, ModelTurn.Call stored, List<ToolCall> unsent,
			boolean textStands) {
		ToolCall given = stored.toolCall();
		if (given == null) {
			if (textStands) {
				step.addCall(part, null, stored.response());
			}
			return;
		}
		for (ToolCall call : unsent) {
			if (given.id().equals(call.id()) && given.name().equals(call.name())) {
				if (!given.arguments().equals(call.arguments())) {
					part.withObjectProperty(Parts.FUNCTION_CALL).set("args", arguments(call));
				}
				step.addCall(part, call, null);
				unsent.remove(call);
				return;
			}
		}
	}

	// What another model or backend can read: no signatures, ids, thoughts or server-side
	// tool parts.
	private static ModelTurn portable(ModelTurn turn) {
		List<JsonNode> parts = new ArrayList<>();
		for (JsonNode part : turn.parts()) {
			boolean emptyText = Parts.isAnswerText(part) && Json.string(part, "text").isEmpty();
			if (!emptyText && !Parts.isCall(part) && !Parts.isThought(part) && !Parts.isServerSide(part)) {
				((ObjectNode) part).remove(List.of(Parts.SIGNATURE, "partMetadata"));
				part.valueStream().filter(JsonNode::isObject).forEach((data) -> ((ObjectNode) data).remove("id"));
				parts.add(part);
			}
		}
		return new ModelTurn(turn.origin(), List.of(), parts, Parts.answerText(parts), List.of());
	}

	private ModelStep rebuild(AssistantMessage message) {
		ModelStep step = new ModelStep();
		SpringAiMetadata springAi = new SpringAiMetadata(message);
		String text = springAi.answerText();
		if (StringUtils.hasText(text)) {
			step.parts.add(Parts.text(text));
		}
		if (!message.getMedia().isEmpty()) {
			step.parts.addAll(this.mediaParts.apply(message.getMedia()));
		}
		Iterator<String> signatures = springAi.callSignatures().iterator();
		for (ToolCall call : message.getToolCalls()) {
			ObjectNode part = callPart(call);
			if (springAi.hasGeminiIds() && StringUtils.hasText(call.id())) {
				part.withObjectProperty(Parts.FUNCTION_CALL).put("id", call.id());
			}
			if (signatures.hasNext()) {
				part.put(Parts.SIGNATURE, signatures.next());
			}
			step.addCall(part, call, null);
		}
		return step;
	}

	private ObjectNode callPart(ToolCall call) {
		String name = Objects.requireNonNullElse(call.name(), "");
		ToolDeclaration declaration = this.toolset.named(name);
		String wireName = (declaration != null) ? declaration.wireName() : WireNames.of(name);
		return Json.object(Parts.FUNCTION_CALL, Json.object().put("name", wireName).set("args", arguments(call)));
	}

	private JsonNode arguments(ToolCall call) {
		if (!StringUtils.hasText(call.arguments())) {
			return Json.object();
		}
		JsonNode value = Json.tryRead(call.arguments());
		if (value == null) {
			return Json.object().put(ToolDeclaration.WRAPPER_PROPERTY, call.arguments());
		}
		ToolDeclaration declaration = this.toolset.named(call.name());
		boolean wrapped = !value.isObject() || (declaration != null && declaration.isWrapped());
		return wrapped ? Json.object(ToolDeclaration.WRAPPER_PROPERTY, value) : value;
	}

}
