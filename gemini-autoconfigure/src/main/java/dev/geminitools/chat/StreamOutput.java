package dev.geminitools.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.content.Media;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.internal.check.Verdict;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.plan.OutputPlan;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.ReplyCandidate;
import dev.geminitools.output.OutputMode;

/**
 * What a stream's subscriber is shown of one round, and what it has been shown so far.
 */
final class StreamOutput {

	private final Consumer<ChatResponse> subscriber;

	private final Text initialText;

	private final StringBuilder deliveredText = new StringBuilder();

	private Text text;

	private boolean attemptDelivered;

	StreamOutput(Consumer<ChatResponse> subscriber, OutputPlan output, boolean validateOutput) {
		this.subscriber = subscriber;
		Text direct = (validateOutput && output.schema() != null) ? Text.UNDECIDED : Text.PASSED;
		// In tool mode the answer is the only text, and it comes at the end.
		this.initialText = (output.mode() != OutputMode.TOOL) ? direct : Text.HELD;
		this.text = this.initialText;
	}

	void startAttempt() {
		this.attemptDelivered = false;
		this.text = this.initialText;
	}

	void deliver(List<JsonNode> parts, Supplier<ChatResponseMetadata> metadata) {
		String text = admit(Parts.answerText(parts));
		String thought = parts.stream()
			.filter(Parts::isThought)
			.map((part) -> Json.string(part, "text"))
			.collect(Collectors.joining());
		List<Media> media = Generations.media(parts);
		if (!text.isEmpty() || !thought.isEmpty() || !media.isEmpty()) {
			this.attemptDelivered = true;
			this.deliveredText.append(text);
			this.subscriber.accept(new ChatResponse(List.of(Generations.delta(text, thought, media)), metadata.get()));
		}
	}

	// Prose would spoil the JSON that the subscriber joins. Held back, it can also be
	// asked for again.
	private String admit(String piece) {
		if (this.text == Text.UNDECIDED && !piece.isBlank()) {
			this.text = ("{[\"".indexOf(piece.stripLeading().charAt(0)) >= 0) ? Text.PASSED : Text.HELD;
		}
		return (this.text != Text.PASSED) ? "" : piece;
	}

	// The answer that follows the calls would be joined to the JSON that is out already.
	void requireNoAnswerBefore(ReplyCandidate candidate) {
		if (this.initialText == Text.UNDECIDED && this.text == Text.PASSED && "STOP".equals(candidate.finishReason())
				&& !candidate.calls().isEmpty()) {
			throw new GeminiOutputException(List.of("a function call follows JSON that the stream has delivered"),
					deliveredText());
		}
	}

	// Returns all the text that the subscriber has had in this round.
	String finishText(Verdict.Accepted accepted, Supplier<ChatResponseMetadata> metadata) {
		if (this.text == Text.HELD && accepted.calls().stream().allMatch((call) -> call.toolCall() == null)) {
			this.text = Text.PASSED;
			deliver(List.of(Parts.text(accepted.text())), metadata);
		}
		return this.deliveredText.toString();
	}

	void close(ChatResponse whole) {
		List<Generation> closing = new ArrayList<>(whole.getResults());
		closing.set(0, Generations.closing(closing.get(0)));
		if (!closing.get(0).getOutput().hasToolCalls()) {
			// Spring AI would hide the chunk for these calls, and yet not run them.
			closing.removeIf((other) -> other.getOutput().hasToolCalls());
		}
		this.subscriber.accept(new ChatResponse(closing, whole.getMetadata()));
	}

	boolean attemptDelivered() {
		return this.attemptDelivered;
	}

	String deliveredText() {
		return this.deliveredText.toString();
	}

	private enum Text {

		UNDECIDED, PASSED, HELD

	}

}
