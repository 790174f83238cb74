package dev.geminitools.internal.findings;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;

/**
 * The findings of a tool loop's rounds so far, which are read from their messages only
 * when someone asks.
 */
public final class LoopFindings {

	private final List<AssistantMessage> rounds;

	private final @Nullable Findings latest;

	public LoopFindings(List<AssistantMessage> rounds) {
		this(rounds, null);
	}

	// The latest round's findings are given whole, because a stream's last chunk lacks
	// the text that its stored spans refer to.
	public LoopFindings(List<AssistantMessage> earlierRounds, @Nullable Findings latest) {
		this.rounds = earlierRounds;
		this.latest = latest;
	}

	public Findings read() {
		Deque<Findings> all = new ArrayDeque<>();
		if (this.latest != null) {
			all.push(this.latest);
		}
		for (int i = this.rounds.size() - 1; i >= 0; i--) {
			StoredFindings stored = StoredFindings.of(this.rounds.get(i));
			all.push(stored.findings());
			if (stored.wholeLoop()) {
				break;
			}
		}
		return Findings.join(List.copyOf(all));
	}

	// An application may log a response's metadata, or store it as JSON.
	@JsonValue
	@Override
	public String toString() {
		return new StoredFindings(read(), true).toText();
	}

}
