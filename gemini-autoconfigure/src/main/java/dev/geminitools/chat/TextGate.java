package dev.geminitools.chat;

import dev.geminitools.internal.binding.JsonExtent;
import dev.geminitools.internal.check.Verdict;
import dev.geminitools.internal.check.WrittenCalls;
import dev.geminitools.internal.plan.RequestPlan;
import dev.geminitools.output.OutputMode;

/**
 * Decides, from how a reply's text starts, whether a stream may show it before the check.
 */
final class TextGate {

	// After this many characters, the start of a reply has shown whether it is prose,
	// JSON or a call written as code.
	private static final int DECISIVE_LENGTH = 256;

	private final boolean expectsJson;

	private final boolean offersFunctions;

	private final StringBuilder waiting = new StringBuilder();

	private final JsonExtent json = new JsonExtent();

	private boolean jsonEnded;

	private int waitingAtCheckpoint;

	private State state;

	TextGate(RequestPlan plan, boolean validateOutput, boolean holdsAnswers) {
		this.expectsJson = plan.output().isChecked(validateOutput) && !plan.output().mayBeQuoted();
		this.offersFunctions = !plan.toolset().functions().isEmpty();
		// JSON that the subscriber has seen cannot be corrected. So an answer is held
		// back for the check, unless Gemini enforces the schema itself and the request
		// has no checkAnswer rule.
		boolean risky = this.expectsJson
				&& (plan.output().mode() == OutputMode.PROMPTED || plan.output().target().hasRules());
		// In tool mode the answer is the only text, and it comes at the end.
		boolean held = risky || plan.output().mode() == OutputMode.TOOL || (holdsAnswers && plan.output().isTyped());
		this.state = held ? State.HELD : State.UNDECIDED;
	}

	// Returns the text to show now.
	String admit(String piece) {
		if (this.state != State.UNDECIDED) {
			return (this.state != State.HELD) ? withoutTrailingProse(piece) : "";
		}
		this.waiting.append(piece);
		String start = this.waiting.substring(0, Math.min(this.waiting.length(), DECISIVE_LENGTH));
		if ((start.isBlank() && start.length() < DECISIVE_LENGTH)
				|| (!this.expectsJson && this.offersFunctions && WrittenCalls.mayStart(start))) {
			return "";
		}
		// Prose is held back: it would spoil the JSON that the subscriber joins, and
		// unseen it can still be corrected.
		boolean prose = this.expectsJson && !start.isBlank() && "{[\"".indexOf(start.strip().charAt(0)) < 0;
		this.state = prose ? State.HELD : State.PASSED;
		return prose ? "" : withoutTrailingProse(this.waiting.toString());
	}

	private String withoutTrailingProse(String piece) {
		if (!this.expectsJson) {
			return piece;
		}
		int end = this.jsonEnded ? 0 : this.json.endIn(piece, 0);
		this.jsonEnded = end >= 0;
		return (this.jsonEnded && !piece.substring(end).isBlank()) ? piece.substring(0, end) : piece;
	}

	// Returns the text still to show of an accepted reply.
	String release(Verdict.Accepted accepted) {
		boolean runsTools = accepted.calls().stream().anyMatch((call) -> call.toolCall() != null);
		return switch (this.state) {
			case PASSED -> "";
			case HELD -> runsTools ? "" : accepted.text();
			case UNDECIDED -> this.waiting.toString();
		};
	}

	void checkpoint() {
		this.waitingAtCheckpoint = this.waiting.length();
	}

	void rewind() {
		this.waiting.setLength(this.waitingAtCheckpoint);
	}

	boolean hasShownJson() {
		return this.expectsJson && this.state == State.PASSED;
	}

	private enum State {

		UNDECIDED, PASSED, HELD

	}

}
