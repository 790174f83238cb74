package dev.geminitools.internal.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.util.Assert;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.support.Json;

/**
 * Stores a call's arguments as references to the arguments that the message holds. The
 * two differ where the starter has mended or unwrapped them, and in a rejected call. In
 * the stored JSON, the first character of each string says what the rest is.
 */
final class HeldArguments {

	static final String MEMBER = "heldArgs";

	// A JSON pointer to the value.
	private static final char SAME = '=';

	// A JSON pointer to a value that Gemini sent as a string.
	private static final char QUOTED = '\'';

	// A JSON pointer to a string that Gemini sent as a number.
	private static final char UNQUOTED = '#';

	// A string that the message does not hold.
	private static final char LITERAL = ':';

	// The message's arguments, with one element for each call of the ModelTurn.
	private final ArrayNode held = Json.MAPPER.createArrayNode();

	private final Map<String, JsonPointer> pointersByText = new HashMap<>();

	// A ModelTurn without tool calls has only calls of the answer function, whose
	// arguments are the message's text.
	HeldArguments(List<ModelTurn.Call> calls, String text) {
		boolean answer = calls.stream().allMatch((call) -> call.toolCall() == null);
		for (ModelTurn.Call call : calls) {
			ToolCall given = call.toolCall();
			String json = (given != null) ? Objects.requireNonNullElse(given.arguments(), "") : (answer ? text : "");
			this.held.add(Objects.requireNonNullElse(Json.tryRead(json), StringNode.valueOf(json)));
		}
	}

	// Stores the arguments of the accepted call at this position in the ModelTurn.
	JsonNode refer(JsonNode sent, int position) {
		JsonPointer at = JsonPointer.empty().appendIndex(position);
		JsonNode given = this.held.get(position);
		JsonNode wrapped = sent.path(ToolDeclaration.WRAPPER_PROPERTY);
		if (wrapped.isMissingNode() || isBlank(wrapped)
				|| (given.has(ToolDeclaration.WRAPPER_PROPERTY) && !wrapped.equals(given))) {
			return refer(sent, given, at);
		}
		return Json.object(ToolDeclaration.WRAPPER_PROPERTY, refer(wrapped, given, at));
	}

	private JsonNode refer(JsonNode sent, JsonNode given, JsonPointer at) {
		if (given.isMissingNode() || isBlank(sent)) {
			return referByValue(sent);
		}
		if (sent.equals(given) || !sent.isContainer() || sent.getNodeType() != given.getNodeType()) {
			return reference((sent.isString() && !given.isString()) ? QUOTED : SAME, at);
		}
		return map(sent, (name, value) -> refer(value, given.path(name), at.appendProperty(name)),
				(index, value) -> refer(value, given.path(index), at.appendIndex(index)));
	}

	// Stores the arguments of a rejected call, which often has the same values as the
	// accepted one.
	JsonNode referByValue(JsonNode sent) {
		if (sent.isContainer()) {
			return map(sent, (name, value) -> referByValue(value), (index, value) -> referByValue(value));
		}
		if (this.pointersByText.isEmpty()) {
			index(this.held, JsonPointer.empty());
		}
		JsonPointer at = isBlank(sent) ? null : this.pointersByText.get(sent.asString());
		if (at == null || sent.isBoolean()) {
			return sent.isString() ? reference(LITERAL, sent.stringValue()) : sent;
		}
		return reference(sent.isString() ? QUOTED : UNQUOTED, at);
	}

	private void index(JsonNode value, JsonPointer at) {
		value.properties().forEach((member) -> index(member.getValue(), at.appendProperty(member.getKey())));
		for (int i = 0; value.isArray() && i < value.size(); i++) {
			index(value.get(i), at.appendIndex(i));
		}
		if (value.isString() || value.isNumber()) {
			this.pointersByText.putIfAbsent(value.asString(), at);
		}
	}

	JsonNode resolve(JsonNode stored) {
		if (!stored.isString()) {
			return stored.isContainer() ? map(stored, (name, value) -> resolve(value), (index, value) -> resolve(value))
					: stored;
		}
		String reference = stored.stringValue();
		Assert.hasLength(reference, "A reference is empty");
		if (reference.charAt(0) == LITERAL) {
			return StringNode.valueOf(reference.substring(1));
		}
		JsonNode value = this.held.requiredAt(reference.substring(1));
		return switch (reference.charAt(0)) {
			case SAME -> value;
			case QUOTED -> value.isString() ? value : StringNode.valueOf(Json.write(value));
			case UNQUOTED -> value.isString() ? Json.MAPPER.readTree(value.stringValue()) : value;
			default -> throw new IllegalArgumentException("A reference is of an unknown kind");
		};
	}

	private static boolean isBlank(JsonNode value) {
		return value.isNull() || (value.isString() && value.stringValue().isEmpty());
	}

	private static JsonNode reference(char kind, Object target) {
		return StringNode.valueOf(kind + target.toString());
	}

	private static JsonNode map(JsonNode container, BiFunction<String, JsonNode, JsonNode> members,
			BiFunction<Integer, JsonNode, JsonNode> elements) {
		if (container.isObject()) {
			ObjectNode object = Json.object();
			container.forEachEntry((name, value) -> object.set(name, members.apply(name, value)));
			return object;
		}
		return Json
			.array(IntStream.range(0, container.size()).mapToObj((i) -> elements.apply(i, container.get(i))).toList());
	}

}
