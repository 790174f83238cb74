package dev.geminitools.internal.approval;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.util.Assert;
import org.springframework.util.CollectionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.approval.PausedTurn;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.springai21.MessageJson;
import dev.geminitools.internal.support.Json;

/**
 * A paused turn as a repository keeps it: one versioned JSON text.
 *
 * @param conversationId the conversation that may resume it, if it has one
 * @param expiresAt until when
 * @param waiting the keys of the calls that wait
 * @param messages the request's own messages, and the rounds up to the paused message
 * @param advised whether those messages are as the model got them, since on a hand-built
 * client nothing of the starter's comes before the advisors
 */
public record StoredTurn(@Nullable String conversationId, Instant expiresAt, List<String> waiting,
		List<Message> messages, boolean advised) {

	private static final int VERSION = 1;

	static StoredTurn read(String stored) {
		try {
			JsonNode json = Json.MAPPER.readTree(stored);
			Assert.isTrue(json.path("version").intValue(0) == VERSION, "its version is not known");
			StoredTurn turn = new StoredTurn(json.path("conversationId").stringValue(null),
					Instant.parse(Json.string(json, "expiresAt")),
					json.required("waiting").valueStream().map(JsonNode::stringValue).toList(),
					json.required("messages").valueStream().map(MessageJson::read).toList(),
					json.path("advised").booleanValue(false));
			Assert.isTrue(
					CollectionUtils.lastElement(turn.messages) instanceof AssistantMessage last && last.hasToolCalls(),
					"it does not end with calls");
			return turn;
		}
		catch (JacksonException | IllegalArgumentException | DateTimeException ex) {
			throw new GeminiRequestException(
					"The stored turn is damaged, or was paused by a newer version of gemini-starter. It is left as it is.",
					ex);
		}
	}

	String write() {
		ObjectNode json = Json.object()
			.put("version", VERSION)
			.put("conversationId", this.conversationId)
			.put("expiresAt", this.expiresAt.toString())
			.put("advised", this.advised);
		this.waiting.forEach(json.putArray("waiting")::add);
		return Json.write(json.set("messages", Json.array(this.messages.stream().map(MessageJson::write).toList())));
	}

	public PausedTurn describe(String id) {
		Map<String, ToolCall> calls = new LinkedHashMap<>();
		Iterator<ToolCall> all = paused().getToolCalls().iterator();
		Confirmations.keysOf(paused()).forEach((key) -> calls.put(key, all.next()));
		calls.keySet().retainAll(this.waiting);
		return new PausedTurn(id, this.conversationId, Collections.unmodifiableMap(calls), this.expiresAt);
	}

	public AssistantMessage paused() {
		return (AssistantMessage) this.messages.get(this.messages.size() - 1);
	}

}
