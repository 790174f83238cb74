package dev.geminitools.internal.history;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.content.Media;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * What an assistant message holds besides its stored turn, which refers to these values
 * and does not repeat them.
 *
 * @param text the message's text
 * @param calls its tool calls
 * @param media its media
 * @param reasoning the text of its reasoning parts, which only Spring AI 2.1 has
 * @param findings its {@code geminiFindings} metadata, or an empty string
 */
public record MessageContent(String text, List<ToolCall> calls, List<Media> media, String reasoning, String findings) {

	public static final String FINDINGS_KEY = "geminiFindings";

	// The lists are copied because Spring AI 2.0 lets an application change them.
	static MessageContent of(AssistantMessage message) {
		return new MessageContent(Objects.requireNonNullElse(message.getText(), ""),
				SpringAiLine.HAS_PARTS ? MessageParts.toolCalls(message) : List.copyOf(message.getToolCalls()),
				List.copyOf(message.getMedia()), SpringAiLine.HAS_PARTS ? MessageParts.thoughts(message) : "",
				(message.getMetadata().get(FINDINGS_KEY) instanceof String findings) ? findings : "");
	}

	// The ModelTurn's thoughts are the end of this text. Most chat memories drop
	// reasoning parts, and keep the thoughts only in the findings.
	String thoughts() {
		JsonNode findings = this.reasoning.isEmpty() ? Json.tryRead(this.findings) : null;
		return (findings != null) ? Json.string(findings, "thoughts") : this.reasoning;
	}

	// A hash that shows whether a value has changed. It has only 16 bits, because a
	// longer one would let a redacted number be found by trying all numbers.
	public static int checkOf(String value) {
		return fold(value.hashCode());
	}

	static int checkOf(Media media) {
		return (media.getData() instanceof byte[] bytes) ? fold(Arrays.hashCode(bytes))
				: checkOf(media.getData().toString());
	}

	private static int fold(int hash) {
		return (hash ^ (hash >>> 16)) & 0xFFFF;
	}

}
