package dev.geminitools.samples.desk;

import java.util.Arrays;
import java.util.List;
import java.util.UUID;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.SimplePropertyRowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.RawValue;

/**
 * Whose a conversation is, what its page has shown, and whether a turn runs. Instances
 * share nothing but the database, and each change of state is one conditional update.
 */
@Repository
class Conversations {

	// A turn whose instance has died holds its conversation for this long.
	private static final String LEASE = "CURRENT_TIMESTAMP + INTERVAL '15' SECOND";

	private static final String SELECT = """
			SELECT id, visitor, title, turn, approval, COALESCE(lease_until > CURRENT_TIMESTAMP, FALSE) AS running
			FROM desk_conversation WHERE visitor = ?""";

	private final JdbcClient jdbc;

	private final JsonMapper json;

	Conversations(JdbcClient jdbc, JsonMapper json) {
		this.jdbc = jdbc;
		this.json = json;
	}

	UUID create(UUID visitor, String title) {
		UUID id = UUID.randomUUID();
		update("INSERT INTO desk_conversation (id, visitor, title) VALUES (?, ?, ?)", id, visitor, title);
		return id;
	}

	List<Conversation> of(@Nullable UUID visitor) {
		return this.jdbc.sql(SELECT + " ORDER BY created DESC")
			.param(visitor)
			.query(new SimplePropertyRowMapper<>(Conversation.class))
			.list();
	}

	Conversation get(UUID id, @Nullable UUID visitor) {
		return this.jdbc.sql(SELECT + " AND id = ?")
			.param(visitor)
			.param(id)
			.query(Conversation.class)
			.optional()
			.orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "You have no such conversation."));
	}

	// Refuses if another turn runs, or has begun since the conversation was read.
	Turn begin(Conversation conversation) {
		Turn turn = new Turn(UUID.randomUUID(), conversation.id(), conversation.visitor());
		if (conversation.running() || !update(
				"UPDATE desk_conversation SET turn = ?, stop_requested = FALSE, lease_until = " + LEASE
						+ " WHERE id = ? AND turn IS NOT DISTINCT FROM ?",
				turn.id(), conversation.id(), conversation.turn())) {
			throw new ResponseStatusException(HttpStatus.CONFLICT, "The desk is still answering.");
		}
		return turn;
	}

	boolean renew(Turn turn) {
		return update("UPDATE desk_conversation SET lease_until = " + LEASE
				+ " WHERE id = ? AND turn = ? AND NOT stop_requested", turn.conversation(), turn.id());
	}

	// The renewal locks the conversation's row. So a stop is either accepted first, and
	// the work does not begin, or it waits until the work is committed.
	@Transactional
	boolean unlessStopped(Turn turn, Runnable work) {
		boolean live = renew(turn);
		if (live) {
			work.run();
		}
		return live;
	}

	void noteApproval(Turn turn, String approval) {
		update("UPDATE desk_conversation SET approval = ? WHERE id = ? AND turn = ?", approval, turn.conversation(),
				turn.id());
	}

	void requestStop(Conversation conversation) {
		update("UPDATE desk_conversation SET stop_requested = TRUE WHERE id = ?", conversation.id());
	}

	// With stop_requested, a late renewal or tool of this turn is refused.
	void end(Turn turn) {
		update("UPDATE desk_conversation SET lease_until = NULL, stop_requested = TRUE WHERE id = ? AND turn = ?",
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

	record Conversation(UUID id, UUID visitor, String title, @Nullable UUID turn, boolean running,
			@Nullable String approval) {

	}

	record Turn(UUID id, UUID conversation, UUID visitor) {

	}

}
