package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.declaration.WireNames;
import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * Turns an assistant message into a model step: as Gemini sent it where that is on record
 * and still true, otherwise from its text and calls.
 */
final class AssistantSteps {

	private final HistoryRules rules;

	private final String origin;

	private final Toolset toolset;

	private final HistoryCache cache;

	AssistantSteps(HistoryRules rules, Toolset toolset, HistoryCache cache) {
		this.cache = cache;
		this.rules = rules;
		this.origin = ModelTurn.originOf(rules.capabilities());
		this.toolset = toolset;
	}

	// Copies of a message share its stored turn, which is therefore the better key.
	ModelStep of(AssistantMessage message) {
		Object key = (message.getMetadata().get(ModelTurn.METADATA_KEY) instanceof String stored) ? stored : message;
		String text = Objects.requireNonNullElse(message.getText(), "");
		List<ToolCall> calls = SpringAiLine.HAS_PARTS ? MessageParts.toolCalls(message) : message.getToolCalls();
		if (!(key instanceof String) && isOnlyText(message)) {
			String answer = new SpringAiMetadata(message).answerText();
			return answer.isBlank() ? ModelStep.EMPTY : ModelStep.of(Content.text(Parts.MODEL, answer));
		}
		Written known = this.cache.get(key, Written.class);
		if (known != null && known.fits(this.rules, text, calls)) {
			return known.step();
		}
		ModelTurn turn = ModelTurn.from(message);
		if (turn == null) {
			return rebuild(message).write(this.rules);
		}
		StepDraft draft = replay(turn.origin().equals(this.origin) ? turn : portable(turn), message);
		ModelStep step = draft.write(this.rules);
		if (!draft.dependsOnTools) {
			Written written = new Written(this.rules, text, List.copyOf(calls), step);
			this.cache.put(key, written, written.bytes());
		}
		return step;
	}

	// As most memories give an answer back.
	private static boolean isOnlyText(AssistantMessage message) {
		return SpringAiLine.HAS_PARTS ? MessageParts.isOnlyText(message) && MessageParts.outline(message) == null
				: !message.hasToolCalls() && message.getMedia().isEmpty();
	}

	// Stands in for calls that a memory dropped, so that their results stay tool results
	// rather than become the user's words.
	ModelStep callsFor(List<ToolResult> results) {
		StepDraft step = new StepDraft();
		results.forEach((result) -> addCall(step, callFor(result)));
		return step.write(this.rules);
	}

	// These calls are in the cache, under the ids that Gemini gave them.
	List<ModelStep.Call> cachedCallsFor(List<ToolResult> results) {
		return results.stream()
			.map(AssistantSteps::callFor)
			.map((call) -> ModelStep.Call.of(withId(callPart(call), call), call, null))
			.toList();
	}

	private static ToolCall callFor(ToolResult result) {
		return new ToolCall(result.id(), "function", result.name(), "");
	}

	private StepDraft replay(ModelTurn turn, AssistantMessage message) {
		StepDraft step = new StepDraft();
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
		unsent.forEach((call) -> addCall(step, call));
		// Rejected attempts hold earlier versions of what the application may have
		// changed.
		if (textStands && turn.toolCalls().equals(message.getToolCalls())) {
			step.corrections.addAll(turn.corrections());
		}
		return step;
	}

	private void replayCall(StepDraft step, ObjectNode part, ModelTurn.Call stored, List<ToolCall> unsent,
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
					step.dependsOnTools = true;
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

	// Without a turn on record, the message is taken at its word.
	private StepDraft rebuild(AssistantMessage message) {
		SpringAiMetadata springAi = new SpringAiMetadata(message);
		List<ObjectNode> parts = partsOf(message, springAi);
		boolean signed = parts.stream().anyMatch((part) -> part.has(Parts.SIGNATURE));
		JsonNode outline = ModelTurn.outlineOf(message);
		List<ToolCall> toolCalls = message.getToolCalls();
		if (outline != null && !this.origin.equals(Json.string(outline, "origin"))) {
			List<JsonNode> all = List.copyOf(parts);
			return replay(portable(new ModelTurn("", List.of(), all, "", List.of())), message);
		}
		Iterator<ToolCall> calls = toolCalls.iterator();
		Iterator<String> signatures = signed ? Collections.emptyIterator() : springAi.callSignatures().iterator();
		StepDraft step = new StepDraft();
		for (ObjectNode part : parts) {
			if (Parts.isCall(part)) {
				ToolCall call = calls.next();
				if (signatures.hasNext()) {
					part.put(Parts.SIGNATURE, signatures.next());
				}
				step.addCall((signed || springAi.isFromGemini()) ? withId(part, call) : part, call, null);
			}
			else if (!Parts.isServerSide(part)
					|| this.rules.capabilities().has(Capability.SERVER_SIDE_TOOL_INVOCATIONS)) {
				step.parts.add(part);
			}
		}
		return step;
	}

	private List<ObjectNode> partsOf(AssistantMessage message, SpringAiMetadata springAi) {
		String text = springAi.answerText();
		if (SpringAiLine.HAS_PARTS && text.equals(message.getText())) {
			List<ObjectNode> parts = MessageParts.toGemini(message, MediaParts::of, this::callPart);
			if (text.isBlank()) {
				parts.removeIf((part) -> part.size() == 1 && Parts.isAnswerText(part));
			}
			return parts;
		}
		List<ObjectNode> parts = MediaParts.after(text.isBlank() ? "" : text, message.getMedia(), MediaParts::of);
		message.getToolCalls().forEach((call) -> parts.add(callPart(call)));
		return parts;
	}

	private void addCall(StepDraft step, ToolCall call) {
		step.addCall(callPart(call), call, null);
		step.dependsOnTools = true;
	}

	private static ObjectNode withId(ObjectNode part, ToolCall call) {
		if (StringUtils.hasText(call.id()) && !LocalIds.isLocal(call.id())) {
			part.withObjectProperty(Parts.FUNCTION_CALL).put("id", call.id());
		}
		return part;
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

	/**
	 * A step, and all that it was written from besides the stored turn.
	 */
	private record Written(HistoryRules rules, String text, List<ToolCall> calls, ModelStep step) {

		boolean fits(HistoryRules rules, String text, List<ToolCall> calls) {
			return this.rules.writesLike(rules) && this.text.equals(text) && this.calls.equals(calls);
		}

		// The text and the arguments are held beside their bytes.
		int bytes() {
			int bytes = 0;
			for (Content content : this.step.contents()) {
				bytes += content.size();
			}
			return 2 * bytes;
		}

	}

}
