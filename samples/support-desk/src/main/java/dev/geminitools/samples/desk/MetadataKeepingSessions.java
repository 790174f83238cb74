package dev.geminitools.samples.desk;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.session.CreateSessionRequest;
import org.springframework.ai.session.EventFilter;
import org.springframework.ai.session.Session;
import org.springframework.ai.session.SessionEvent;
import org.springframework.ai.session.SessionService;
import org.springframework.ai.session.compaction.CompactionResult;
import org.springframework.ai.session.compaction.CompactionStrategy;
import org.springframework.ai.session.compaction.CompactionTrigger;

/**
 * The JDBC session store drops a message's metadata, and with it Gemini's signatures and
 * the images and errors of tools. It keeps an event's metadata, so they travel there.
 */
final class MetadataKeepingSessions implements SessionService {

	private final SessionService store;

	MetadataKeepingSessions(SessionService store) {
		this.store = store;
	}

	@Override
	public void appendEvent(SessionEvent event) {
		Map<String, Object> metadata = new HashMap<>(event.getMessage().getMetadata());
		metadata.values().removeIf((value) -> !(value instanceof String));
		metadata.putAll(event.getMetadata());
		this.store.appendEvent(copy(event).metadata(metadata).build());
	}

	@Override
	public List<SessionEvent> getEvents(String sessionId, EventFilter filter) {
		return this.store.getEvents(sessionId, filter)
			.stream()
			.map((event) -> copy(event).message(withMetadata(event.getMessage(), event.getMetadata())).build())
			.toList();
	}

	private static Message withMetadata(Message message, Map<String, Object> metadata) {
		if (message instanceof AssistantMessage reply) {
			return AssistantMessage.builder()
				.content(reply.getText())
				.toolCalls(reply.getToolCalls())
				.properties(metadata)
				.build();
		}
		return (message instanceof ToolResponseMessage tools)
				? ToolResponseMessage.builder().responses(tools.getResponses()).metadata(metadata).build() : message;
	}

	private static SessionEvent.Builder copy(SessionEvent event) {
		return SessionEvent.builder()
			.id(event.getId())
			.sessionId(event.getSessionId())
			.timestamp(event.getTimestamp())
			.message(event.getMessage())
			.metadata(event.getMetadata())
			.branch(event.getBranch())
			.archived(event.isArchived());
	}

	@Override
	public Session create(CreateSessionRequest request) {
		return this.store.create(request);
	}

	@Override
	public @Nullable Session findById(String sessionId) {
		return this.store.findById(sessionId);
	}

	@Override
	public List<Session> findByUserId(String userId) {
		return this.store.findByUserId(userId);
	}

	@Override
	public void delete(String sessionId) {
		this.store.delete(sessionId);
	}

	@Override
	public int deleteExpiredSessions(Instant before) {
		return this.store.deleteExpiredSessions(before);
	}

	@Override
	public CompactionResult compact(String sessionId, CompactionTrigger trigger, CompactionStrategy strategy) {
		return this.store.compact(sessionId, trigger, strategy);
	}

}
