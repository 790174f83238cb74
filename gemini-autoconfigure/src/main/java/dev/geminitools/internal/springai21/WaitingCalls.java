package dev.geminitools.internal.springai21;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.model.tool.ToolCallDecisions;

/**
 * Reads which calls of a response wait for a decision.
 */
public final class WaitingCalls {

	private WaitingCalls() {
	}

	// The waiting calls, by the keys that ToolCallDecisions uses.
	public static Map<String, ToolCall> of(ChatResponse response) {
		Map<String, ToolCall> waiting = new LinkedHashMap<>();
		Generation generation = response.getResult();
		if (generation != null && ToolCallDecisions.isAwaitingDecision(response)) {
			Iterator<ToolCall> calls = generation.getOutput().getToolCalls().iterator();
			ToolCallDecisions.toolCallKeys(generation.getOutput()).forEach((key) -> waiting.put(key, calls.next()));
			waiting.keySet().retainAll(ToolCallDecisions.awaitingDecision(response));
		}
		return waiting;
	}

}
