package dev.geminitools.internal.springai21;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.part.MediaPart;
import org.springframework.ai.chat.messages.part.MessagePart;
import org.springframework.ai.chat.messages.part.OpaquePayload;
import org.springframework.ai.chat.messages.part.ReasoningPart;
import org.springframework.ai.chat.messages.part.StreamingParts;
import org.springframework.ai.chat.messages.part.TextPart;
import org.springframework.ai.chat.messages.part.ToolCallPart;
import org.springframework.ai.chat.messages.part.UnknownPart;
import org.springframework.ai.chat.metadata.ChatGenerationMetadata;
import org.springframework.ai.chat.metadata.FinishReasonCategory;
import org.springframework.ai.content.Media;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;

/**
 * Collects the parts of a reply or of a chunk, in the form that Spring AI's own Gemini
 * model gives them. Each method takes the signature from the part that Gemini sent.
 */
public final class ReplyParts {

	private static final List<String> KINDS = List.of("toolCall", "toolResponse", "executableCode",
			"codeExecutionResult", "fileData", "inlineData");

	private static final Set<String> FILTERED_IMAGES = Set.of("IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT",
			"IMAGE_RECITATION");

	private final List<MessagePart> parts = new ArrayList<>();

	// Spring AI derives the category of every other finish reason from its name.
	public static void categorize(ChatGenerationMetadata.Builder metadata, String reason, boolean toolCalls) {
		if (toolCalls) {
			metadata.finishReasonCategory(FinishReasonCategory.TOOL_CALL);
		}
		else if (FILTERED_IMAGES.contains(reason)) {
			metadata.finishReasonCategory(FinishReasonCategory.FILTERED);
		}
		else if ("FINISH_REASON_UNSPECIFIED".equals(reason)) {
			metadata.finishReasonCategory(FinishReasonCategory.UNSPECIFIED);
		}
	}

	public static int countOf(AssistantMessage message) {
		return message.getParts().size();
	}

	public void text(String text, JsonNode sent) {
		this.parts.add(new TextPart(text, signatureOf(sent), Map.of()));
	}

	public void thought(String text, JsonNode sent) {
		this.parts.add(new ReasoningPart(text, null, signatureOf(sent), Map.of()));
	}

	public void call(ToolCall call, JsonNode sent) {
		this.parts.add(new ToolCallPart(call, signatureOf(sent), Map.of()));
	}

	public void media(Media media, JsonNode sent) {
		this.parts.add(new MediaPart(media, signatureOf(sent), Map.of()));
	}

	public void other(JsonNode sent) {
		String kind = KINDS.stream().filter(sent::has).findFirst().orElse("unknown");
		this.parts.add(new UnknownPart(MessageParts.PROVIDER, kind, Json.write(sent), signatureOf(sent), Map.of()));
	}

	private static @Nullable OpaquePayload signatureOf(JsonNode sent) {
		String signature = Json.string(sent, MessageParts.SIGNATURE);
		return signature.isEmpty() ? null
				: new OpaquePayload(MessageParts.PROVIDER, MessageParts.SIGNATURE_KIND, signature);
	}

	// Gives the last part its place in a stream's message. Without one, Spring AI's
	// aggregator would drop its signature and attributes.
	public void place(int index, boolean partial) {
		changeLast((part) -> partial ? StreamingParts.partial(part, index) : StreamingParts.complete(part, index));
	}

	public void attach(String storedTurn) {
		changeLast((part) -> {
			Map<String, String> attributes = new HashMap<>(part.attributes());
			attributes.put(MessageParts.TURN_ATTRIBUTE, storedTurn);
			return part.withAttributes(attributes);
		});
	}

	private void changeLast(UnaryOperator<MessagePart> change) {
		int last = this.parts.size() - 1;
		this.parts.set(last, change.apply(this.parts.get(last)));
	}

	public boolean isEmpty() {
		return this.parts.isEmpty();
	}

	public AssistantMessage toMessage(Map<String, Object> metadata) {
		return AssistantMessage.builder().parts(this.parts).properties(metadata).build();
	}

}
