package dev.geminitools.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;

/**
 * A memory that keeps text, calls, results and metadata as JSON, and no parts.
 */
final class JsonMemory implements ChatMemory {

	private final List<String> stored = new ArrayList<>();

	static Message storedAndRead(Message message) {
		return read(Json.MAPPER.readTree(write(message)));
	}

	static String write(Message message) {
		return Json.write(Map.of("type", message.getMessageType(), "text", message.getText(), "metadata",
				message.getMetadata(), "toolCalls",
				(message instanceof AssistantMessage assistant) ? assistant.getToolCalls() : List.of(), "responses",
				(message instanceof ToolResponseMessage tool) ? tool.getResponses() : List.of()));
	}

	static Message read(JsonNode json) {
		Map<String, Object> metadata = Json.MAPPER.treeToValue(json.get("metadata"), new TypeReference<>() {
		});
		return switch (Json.string(json, "type")) {
			case "ASSISTANT" -> AssistantMessage.builder()
				.content(Json.string(json, "text"))
				.toolCalls(List.of(Json.MAPPER.treeToValue(json.get("toolCalls"), AssistantMessage.ToolCall[].class)))
				.properties(metadata)
				.build();
			case "TOOL" -> ToolResponseMessage.builder()
				.responses(List
					.of(Json.MAPPER.treeToValue(json.get("responses"), ToolResponseMessage.ToolResponse[].class)))
				.metadata(metadata)
				.build();
			default -> new UserMessage(Json.string(json, "text"));
		};
	}

	@Override
	public void add(String conversationId, List<Message> messages) {
		messages.forEach((message) -> this.stored.add(write(message)));
	}

	@Override
	public List<Message> get(String conversationId) {
		return this.stored.stream().map(Json.MAPPER::readTree).map(JsonMemory::read).toList();
	}

	@Override
	public void clear(String conversationId) {
		this.stored.clear();
	}

}
