package dev.geminitools.internal.history;

import java.util.List;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import tools.jackson.databind.JsonNode;

import dev.geminitools.capability.GeminiCapabilities;

/**
 * One message of the model, which Gemini's API calls a turn, as Gemini sent it.
 * {@link TurnWriter} stores what Spring AI's message cannot hold, and {@link TurnReader}
 * puts the two together again.
 *
 * @param origin the backend and model, which alone can read the signatures
 * @param corrections the contents exchanged before the turn was accepted
 * @param parts the turn's parts
 * @param text the text of the turn's message
 * @param calls what became of each function call among the parts, in order
 */
public record ModelTurn(String origin, List<JsonNode> corrections, List<JsonNode> parts, String text,
		List<Call> calls) {

	public static final String METADATA_KEY = "geminiTurn";

	public static String originOf(GeminiCapabilities capabilities) {
		return capabilities.backend() + "/" + capabilities.model();
	}

	// Null when the message has no readable turn. Changes to the message are applied.
	public static @Nullable ModelTurn from(AssistantMessage message) {
		return TurnReader.read(message, (call) -> CallParts.arguments(call, false));
	}

	// The calls that the application was given.
	public List<ToolCall> toolCalls() {
		return this.calls.stream().map(Call::toolCall).filter(Objects::nonNull).toList();
	}

	public String toMetadata() {
		return TurnWriter.write(this, true);
	}

	/**
	 * What became of a function call. Exactly one component is set.
	 *
	 * @param toolCall the call that the application was given
	 * @param response the response to a call that the application never sees
	 */
	public record Call(@Nullable ToolCall toolCall, @Nullable JsonNode response) {
	}

}
