package dev.geminitools.internal.approval;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;

import org.jspecify.annotations.Nullable;

import dev.geminitools.approval.ApprovalRepository;
import dev.geminitools.error.GeminiRequestException;

/**
 * Keeps entries on the heap. When it is full it refuses new ones, and drops only those
 * that have expired.
 */
public final class InMemoryApprovalRepository implements ApprovalRepository {

	static final int MAX_CHARACTERS = 32_000_000;

	// What an entry costs besides its text.
	private static final int OVERHEAD = 200;

	// A value this short is a mark or an id of PausedTurns. Those have as much room
	// again, so that a waiting turn can be resumed when no further turn fits.
	private static final int MAX_MARK_CHARACTERS = 40;

	private final Map<String, Entry> byKey = new HashMap<>();

	private final TreeSet<Entry> byExpiry = new TreeSet<>(
			Comparator.comparing(Entry::expiresAt).thenComparing(Entry::key));

	private long characters;

	@Override
	public synchronized boolean add(String key, String value, Instant expiresAt) {
		if (this.byKey.containsKey(key)) {
			return false;
		}
		Entry entry = new Entry(key, value, expiresAt);
		if (entry.size() > MAX_CHARACTERS / 2) {
			throw new GeminiRequestException(("The paused turn has %d characters, and at most %d can wait in memory. "
					+ "Set gemini-tools.approvals.store to jdbc.")
				.formatted(value.length(), MAX_CHARACTERS / 2));
		}
		dropExpired();
		if (this.characters
				+ entry.size() > ((value.length() > MAX_MARK_CHARACTERS) ? MAX_CHARACTERS : 2L * MAX_CHARACTERS)) {
			throw new GeminiRequestException(
					"The memory for paused turns is full, so this turn cannot wait for approval, "
							+ "and its pending calls were not run. The turns that wait are kept. Set gemini-tools.approvals.store to jdbc, "
							+ "or shorten gemini-tools.approvals.time-to-live.");
		}
		this.byKey.put(key, entry);
		this.byExpiry.add(entry);
		this.characters += entry.size();
		return true;
	}

	private void dropExpired() {
		Instant now = Instant.now();
		while (!this.byExpiry.isEmpty() && !this.byExpiry.first().expiresAt().isAfter(now)) {
			remove(this.byExpiry.first().key());
		}
	}

	@Override
	public synchronized @Nullable String find(String key) {
		Entry entry = this.byKey.get(key);
		return (entry != null) ? entry.value() : null;
	}

	@Override
	public synchronized void remove(String key) {
		Entry entry = this.byKey.remove(key);
		if (entry != null) {
			this.byExpiry.remove(entry);
			this.characters -= entry.size();
		}
	}

	private record Entry(String key, String value, Instant expiresAt) {

		long size() {
			return (long) OVERHEAD + this.value.length();
		}

	}

}
