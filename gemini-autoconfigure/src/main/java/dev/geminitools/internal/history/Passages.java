package dev.geminitools.internal.history;

import java.util.List;

import org.springframework.ai.chat.messages.Message;

/**
 * Follows the writing of a request's contents. It puts in the passages that are known,
 * and makes new ones of what is sent for the second time.
 */
final class Passages {

	private final List<Message> messages;

	private final List<Content> contents;

	private final HistoryRules rules;

	private int firstMessage;

	private int firstContent;

	private int stepsWrittenAnew = -1;

	Passages(List<Message> messages, List<Content> contents, HistoryRules rules) {
		this.messages = messages;
		this.contents = contents;
		this.rules = rules;
	}

	// Called after each message of the user's. Returns the next message to write.
	int skipKnown(int position, int stepsWrittenAnew) {
		if (stepsWrittenAnew != this.stepsWrittenAnew) {
			this.stepsWrittenAnew = stepsWrittenAnew;
			startAt(position);
		}
		else if (position - this.firstMessage >= Passage.MIN_MESSAGES) {
			Passage.keep(this.messages.subList(this.firstMessage, position),
					this.contents.subList(this.firstContent, this.contents.size()), this.rules);
			startAt(position);
		}
		int next = position;
		Passage known = Passage.at(next, this.messages, this.rules);
		while (known != null) {
			this.contents.add(known.content());
			next += known.messages();
			startAt(next);
			known = Passage.at(next, this.messages, this.rules);
		}
		return next;
	}

	private void startAt(int position) {
		this.firstMessage = position;
		this.firstContent = this.contents.size();
	}

}
