package dev.geminitools.chat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonValue;
import org.springframework.ai.chat.messages.AssistantMessage;

import dev.geminitools.internal.history.ModelTurn;

/**
 * The findings of a tool loop's rounds so far, which are read from their messages only
 * when someone asks.
 */
final class LoopFindings {

	private final List<AssistantMessage> rounds;

	LoopFindings(List<AssistantMessage> rounds) {
		this.rounds = rounds;
	}

	LoopFindings and(AssistantMessage round) {
		return new LoopFindings(Stream.concat(this.rounds.stream(), Stream.of(round)).toList());
	}

	Findings read() {
		Deque<Findings> all = new ArrayDeque<>();
		for (int i = this.rounds.size() - 1; i >= 0; i--) {
			AssistantMessage round = this.rounds.get(i);
			StoredFindings stored = StoredFindings.from(round.getMetadata().get(StoredFindings.METADATA_KEY));
			ModelTurn turn = stored.wholeLoop() ? null : ModelTurn.from(round);
			all.push((turn != null) ? stored.findings().withThoughtsOf(turn) : stored.findings());
			if (stored.wholeLoop()) {
				break;
			}
		}
		return Findings.join(List.copyOf(all));
	}

	// For whoever logs or stores a response's metadata.
	@JsonValue
	@Override
	public String toString() {
		return new StoredFindings(read(), true).toMetadata();
	}

}
