package dev.geminitools.samples.desk;

import java.util.Arrays;
import java.util.List;
import java.util.UUID;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.RawValue;

/**
 * Whose a conversation is, what its page has shown, and whether a turn runs or an
 * approval waits. Instances share nothing but these rows, and each change of state is one
 * conditional update.
 */
@Repository
class Conversations {

	// A turn whose instance has died holds its conversation for this long.
	private static final String LEASE = "CURRENT_TIMESTAMP + INTERVAL '15' SECOND";

	private static final String RUNNING = "COALESCE(lease_until > CURRENT_TIMESTAMP, FALSE)";

	private final JdbcClient jdbc;

	private final JsonMapper json;

	Conversations(JdbcClient jdbc, JsonMapper json) {
		this.jdbc = jdbc;
		this.json = json;
	}

	Conversation create(UUID visitor) {
		UUID id = UUID.randomUUID();
		update("INSERT INTO desk_conversation (id, visitor) VALUES (?, ?)", id, visitor);
		return new Conversation(id, visitor, false, null);
	}

	Conversation get(UUID id, @Nullable UUID visitor) {
		return this.jdbc
			.sql("SELECT id, visitor, approval, " + RUNNING + " AS running FROM desk_conversation WHERE id = ?")
			.param(id)
			.query(Conversation.class)
			.optional()
			.filter((conversation) -> conversation.visitor().equals(visitor))
			.orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "You have no such conversation."));
	}

	// Only one request can take an approval, so its calls run at most once.
	Turn begin(Conversation conversation, @Nullable UUID approval) {
		Turn turn = new Turn(UUID.randomUUID(), conversation.id(), conversation.visitor());
		if (!update(
				"UPDATE desk_conversation SET turn = ?, approval = NULL, stop_requested = FALSE, lease_until = " + LEASE
						+ " WHERE id = ? AND approval IS NOT DISTINCT FROM ? AND NOT " + RUNNING,
				turn.id(), conversation.id(), approval)) {
			throw new ResponseStatusException(HttpStatus.CONFLICT, refusal(conversation, approval));
		}
		return turn;
	}

	private static String refusal(Conversation conversation, @Nullable UUID approval) {
		if (approval != null) {
			return (approval.equals(conversation.approval()) && conversation.running()) ? "The desk is still answering."
					: "That has already been decided.";
		}
		return (conversation.approval() != null) ? "Approve or deny first." : "The desk is still answering.";
	}

	boolean renew(Turn turn) {
		return update("UPDATE desk_conversation SET lease_until = " + LEASE
				+ " WHERE id = ? AND turn = ? AND NOT stop_requested", turn.conversation(), turn.id());
	}

	void awaitApproval(Turn turn) {
		update("UPDATE desk_conversation SET approval = ? WHERE id = ? AND turn = ?", UUID.randomUUID(),
				turn.conversation(), turn.id());
	}

	void requestStop(Conversation conversation) {
		update("UPDATE desk_conversation SET stop_requested = TRUE WHERE id = ?", conversation.id());
	}

	void end(Turn turn) {
		update("UPDATE desk_conversation SET turn = NULL, lease_until = NULL WHERE id = ? AND turn = ?",
				turn.conversation(), turn.id());
	}

	void append(Turn turn, Object event) {
		update("INSERT INTO desk_event (conversation, event) SELECT id, ? FROM desk_conversation WHERE id = ? AND turn = ?",
				this.json.writeValueAsString(event), turn.conversation(), turn.id());
	}

	List<RawValue> events(Conversation conversation, int skip) {
		return this.jdbc.sql("SELECT event FROM desk_event WHERE conversation = ? ORDER BY seq OFFSET ? ROWS")
			.params(conversation.id(), skip)
			.query((row, number) -> new RawValue(row.getString("event")))
			.list();
	}

	private boolean update(String sql, @Nullable Object... values) {
		return this.jdbc.sql(sql).params(Arrays.asList(values)).update() == 1;
	}

	record Conversation(UUID id, UUID visitor, boolean running, @Nullable UUID approval) {

	}

	record Turn(UUID id, UUID conversation, UUID visitor) {

	}

}
