package dev.geminitools.approval;

import java.time.Instant;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;

/**
 * A turn that waits for a person's decision.
 *
 * @param id the id that resumes it
 * @param conversationId the conversation that it belongs to, if it has one
 * @param waiting the calls that wait, in their order, by the keys of their
 * {@code ToolCallDecision}s
 * @param expiresAt until when it can be resumed
 * @since 0.1.0
 */
public record PausedTurn(String id, @Nullable String conversationId, Map<String, ToolCall> waiting, Instant expiresAt) {
}
