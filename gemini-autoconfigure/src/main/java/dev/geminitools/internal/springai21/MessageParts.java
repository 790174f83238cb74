package dev.geminitools.internal.springai21;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AbstractMessage;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.messages.part.MediaPart;
import org.springframework.ai.chat.messages.part.MessagePart;
import org.springframework.ai.chat.messages.part.OpaquePayload;
import org.springframework.ai.chat.messages.part.ReasoningPart;
import org.springframework.ai.chat.messages.part.StreamingParts;
import org.springframework.ai.chat.messages.part.TextPart;
import org.springframework.ai.chat.messages.part.ToolCallPart;
import org.springframework.ai.chat.messages.part.UnknownPart;
import org.springframework.ai.content.Media;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.util.StringUtils;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Reads a message's parts.
 */
public final class MessageParts {

	static final String PROVIDER = GoogleGenAiChatModel.GOOGLE_PROVIDER;

	static final String SIGNATURE_KIND = GoogleGenAiChatModel.PAYLOAD_THOUGHT_SIGNATURE;

	static final String SIGNATURE = "thoughtSignature";

	static final String TURN_ATTRIBUTE = "geminiTurn";

	private static final String VERSION_1_TURN_ATTRIBUTE = "geminiOutline";

	private static final Log logger = LogFactory.getLog(MessageParts.class);

	private MessageParts() {
	}

	public static boolean isOnlyText(AbstractMessage message) {
		List<MessagePart> parts = message.getParts();
		return parts.size() == 1 && parts.get(0) instanceof TextPart text && text.payload() == null;
	}

	// AssistantMessage.getToolCalls() builds a stream each time, which slows a history of
	// many answers without calls.
	public static List<ToolCall> toolCalls(AssistantMessage message) {
		for (MessagePart part : message.getParts()) {
			if (part instanceof ToolCallPart) {
				return message.getToolCalls();
			}
		}
		return List.of();
	}

	public static String thoughts(AssistantMessage message) {
		StringBuilder thoughts = null;
		for (MessagePart part : message.getParts()) {
			if (part instanceof ReasoningPart thought && thought.text() != null) {
				thoughts = ((thoughts != null) ? thoughts : new StringBuilder()).append(thought.text());
			}
		}
		return Objects.toString(thoughts, "");
	}

	// An aggregated stream's message can span several rounds, so the last geminiTurn
	// attribute wins.
	public static @Nullable String storedTurn(AssistantMessage message) {
		String turn = null;
		for (MessagePart part : message.getParts()) {
			Map<String, String> attributes = part.attributes();
			turn = attributes.getOrDefault(TURN_ATTRIBUTE, attributes.getOrDefault(VERSION_1_TURN_ATTRIBUTE, turn));
		}
		return turn;
	}

	public static UserMessage withText(UserMessage message, String text) {
		return message.mutate().part(TextPart.of(text)).build();
	}

	// The message's parts as Gemini's. Parts that only another provider reads are left
	// out.
	public static List<ObjectNode> toGemini(AbstractMessage message, Function<Media, ObjectNode> media,
			Function<ToolCall, @Nullable ObjectNode> calls) {
		List<ObjectNode> parts = new ArrayList<>();
		for (MessagePart part : message.getParts()) {
			String signature = signatureOf(part);
			ObjectNode json = null;
			if (part instanceof TextPart text && (signature != null || !text.text().isEmpty())) {
				json = Json.object().put("text", text.text());
			}
			else if (part instanceof ReasoningPart thought && thought.replayableTo(PROVIDER)
					&& (signature != null || StringUtils.hasText(thought.text()))) {
				json = Json.object().put("text", Objects.requireNonNullElse(thought.text(), "")).put("thought", true);
			}
			else if (part instanceof MediaPart medium) {
				json = media.apply(medium.media());
			}
			else if (part instanceof ToolCallPart call && !StreamingParts.isPartial(call)) {
				json = calls.apply(call.toolCall());
			}
			else if (part instanceof UnknownPart unknown && PROVIDER.equals(unknown.provider())) {
				json = read(unknown);
			}
			if (json != null) {
				parts.add((signature != null) ? json.put(SIGNATURE, signature) : json);
			}
		}
		return parts;
	}

	private static @Nullable String signatureOf(MessagePart part) {
		OpaquePayload payload = part.payload();
		return (payload != null && PROVIDER.equals(payload.provider()) && SIGNATURE_KIND.equals(payload.kind()))
				? payload.data() : null;
	}

	private static @Nullable ObjectNode read(UnknownPart part) {
		if (Json.tryRead(part.rawJson()) instanceof ObjectNode json && !json.isEmpty() && !json.has("functionCall")) {
			return json;
		}
		logger.warn("A message's part of the kind '" + part.kind() + "' is damaged, and is left out.");
		return null;
	}

}
