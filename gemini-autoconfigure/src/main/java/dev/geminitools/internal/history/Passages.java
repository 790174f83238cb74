package dev.geminitools.internal.history;

import java.util.List;

import com.google.common.primitives.Ints;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;

/**
 * Follows the writing of a request's contents. It puts in the passages that are known,
 * and makes new ones of what is sent for the second time.
 */
final class Passages {

	private static final int MIN_MESSAGES = 32;

	// A shorter window would move past a passage before using it.
	private static final int MIN_HISTORY = 3 * MIN_MESSAGES;

	// Sending more than this takes much longer than walking its messages.
	private static final int MAX_BYTES = 64 * 1024;

	// By the stored turn of the first message, which copies of that message share.
	private static final IdentityCache<Passage> KNOWN = new IdentityCache<>(Passage::bytes);

	private final List<Message> messages;

	private final List<Content> contents;

	private final HistoryRules rules;

	private int draftEnd;

	private @Nullable Draft draft;

	Passages(List<Message> messages, List<Content> contents, HistoryRules rules) {
		this.messages = messages;
		this.contents = contents;
		this.rules = rules;
	}

	// Called after each message of the user's. Returns the next message to write.
	int skipKnown(int position, int writtenAnew) {
		if (this.messages.size() < MIN_HISTORY) {
			return position;
		}
		if (position == this.draftEnd && this.draft != null && this.draft.writtenAnew == writtenAnew) {
			keep(this.draft);
		}
		int next = position;
		for (Passage known = knownAt(next); known != null; known = knownAt(next)) {
			this.contents.add(known.content);
			next += known.snapshot.size();
		}
		if (next > position || position >= this.draftEnd) {
			startDraft(next, writtenAnew);
		}
		return next;
	}

	private @Nullable Passage knownAt(int start) {
		String key = keyAt(start);
		Passage passage = (key != null) ? KNOWN.get(key) : null;
		return (passage != null && passage.rules.writesLike(this.rules)
				&& passage.snapshot.matches(this.messages, start)) ? passage : null;
	}

	private @Nullable String keyAt(int start) {
		return (start + MIN_MESSAGES <= this.messages.size()) ? Snapshot.turnOf(this.messages.get(start)) : null;
	}

	// The snapshot comes before the writing, so that an edit in between spoils the
	// passage rather than hides behind it.
	private void startDraft(int start, int writtenAnew) {
		this.draft = null;
		this.draftEnd = start;
		String key = keyAt(start);
		if (key == null) {
			return;
		}
		int last = start + MIN_MESSAGES - 1;
		while (last < this.messages.size() && !(this.messages.get(last) instanceof UserMessage)) {
			last++;
		}
		this.draftEnd = last + 1;
		Snapshot snapshot = (last < this.messages.size()) ? Snapshot.of(this.messages.subList(start, last + 1)) : null;
		if (snapshot != null) {
			this.draft = new Draft(key, snapshot, this.contents.size(), writtenAnew);
		}
	}

	private void keep(Draft draft) {
		List<Content> written = this.contents.subList(draft.firstContent, this.contents.size());
		if (written.stream().mapToLong(Content::size).sum() <= MAX_BYTES) {
			KNOWN.put(draft.key, new Passage(this.rules, draft.snapshot, ContentsWriter.join(written)));
		}
	}

	private record Draft(String key, Snapshot snapshot, int firstContent, int writtenAnew) {

	}

	/**
	 * Consecutive messages as one piece. A passage follows a user's message and ends with
	 * one, so nothing around it changes how it is written.
	 */
	private record Passage(HistoryRules rules, Snapshot snapshot, Content content) {

		// The snapshot holds the texts beside their bytes.
		int bytes() {
			return Ints.saturatedCast(2L * this.content.size() + this.snapshot.bytes());
		}

	}

}
