package dev.geminitools.internal.history;

import java.util.Arrays;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;

/**
 * An assistant message, written for a request.
 *
 * @param contents the corrections that led up to its turn and then the turn, or nothing
 * if the turn is empty
 * @param calls the turn's function calls, each of which needs a response
 */
record ModelStep(List<Content> contents, List<Call> calls) {

	static final ModelStep EMPTY = new ModelStep(List.of(), List.of());

	static ModelStep of(Content answer) {
		return new ModelStep(List.of(answer), List.of());
	}

	boolean runsTools() {
		return this.calls.stream().anyMatch((call) -> call.toolCall() != null);
	}

	/**
	 * A function call that awaits its response.
	 *
	 * @param name the name that Gemini used
	 * @param id the id that Gemini gave it, or an empty string
	 * @param opening its response's part, up to where the response itself starts
	 * @param toolCall the call that the application was given
	 * @param response the response to a call that the application never saw
	 */
	record Call(String name, String id, List<byte[]> opening, @Nullable ToolCall toolCall,
			@Nullable JsonNode response) {

		static Call of(JsonNode part, @Nullable ToolCall toolCall, @Nullable JsonNode response) {
			JsonNode call = part.path(Parts.FUNCTION_CALL);
			byte[] empty = Json.bytes(Parts.responseTo(part, Json.object()));
			return new Call(Json.string(call, "name"), Json.string(call, "id"),
					List.of(Arrays.copyOf(empty, empty.length - "{}}}".length())), toolCall, response);
		}

	}

}
