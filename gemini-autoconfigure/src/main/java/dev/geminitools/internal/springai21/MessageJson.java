package dev.geminitools.internal.springai21;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

import org.springframework.ai.chat.messages.AbstractMessage;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.MessageType;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.messages.part.MessagePart;
import org.springframework.ai.chat.messages.part.TextPart;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Whole messages as JSON, in the form that Spring AI gives their parts. Of the metadata,
 * strings, numbers and booleans are kept, which is all that the starter reads.
 */
public final class MessageJson {

	private static final TypeReference<List<MessagePart>> PARTS = new TypeReference<>() {
	};

	private static final TypeReference<Map<String, Object>> METADATA = new TypeReference<>() {
	};

	private MessageJson() {
	}

	public static JsonNode write(Message message) {
		Map<String, Object> metadata = new TreeMap<>(message.getMetadata());
		metadata.values()
			.removeIf((value) -> !(value instanceof String || value instanceof Number || value instanceof Boolean));
		ObjectNode json = Json.object().put("type", message.getMessageType().name());
		json.set("parts",
				Json.MAPPER.writerFor(PARTS)
					.valueToTree((message instanceof AbstractMessage parted) ? parted.getParts()
							: List.of(TextPart.of(Objects.requireNonNullElse(message.getText(), "")))));
		return json.set("metadata", Json.MAPPER.valueToTree(metadata));
	}

	public static Message read(JsonNode json) {
		List<MessagePart> parts = Json.MAPPER.treeToValue(json.required("parts"), PARTS);
		Map<String, Object> metadata = Json.MAPPER.treeToValue(json.required("metadata"), METADATA);
		return switch (MessageType.valueOf(Json.string(json, "type"))) {
			case SYSTEM -> SystemMessage.builder()
				.text(Objects.requireNonNullElse(AssistantMessage.builder().parts(parts).build().getText(), ""))
				.metadata(metadata)
				.build();
			case USER -> UserMessage.builder().parts(parts).metadata(metadata).build();
			case ASSISTANT -> AssistantMessage.builder().parts(parts).properties(metadata).build();
			case TOOL -> ToolResponseMessage.builder().parts(parts).metadata(metadata).build();
		};
	}

}
