package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.springai21.ReplyParts;
import dev.geminitools.internal.support.Json;

/**
 * Messages of ordered parts, as Spring AI 2.1 has them. A stream shows text, thoughts and
 * media at once. Its other parts wait for the check, and their places are kept for them.
 */
final class PartMessages implements ReplyMessages {

	private static final JsonNode UNSIGNED = Json.object();

	private static final int NONE = -1;

	private final List<Integer> keptPlaces = new ArrayList<>();

	private int nextPlace;

	private int textPlace = NONE;

	private int thoughtPlace = NONE;

	// Part indexes continue from the earlier rounds, because Spring AI's aggregator tells
	// rounds apart by their response ids, which a gateway may repeat.
	PartMessages(List<AssistantMessage> earlierRounds) {
		this.nextPlace = earlierRounds.stream().mapToInt(ReplyParts::countOf).sum();
	}

	@Override
	public AssistantMessage whole(ModelTurn turn, Map<String, Object> metadata) {
		ReplyParts parts = new ReplyParts();
		boolean textAsSent = turn.text().equals(Parts.answerText(turn.parts()));
		Iterator<ModelTurn.Call> calls = turn.calls().iterator();
		for (JsonNode part : turn.parts()) {
			if (textAsSent || !Parts.isAnswerText(part)) {
				add(parts, part, calls);
			}
		}
		if (!textAsSent || parts.isEmpty()) {
			parts.text(turn.text(), UNSIGNED);
		}
		parts.attach(storedTurnIn(metadata));
		return parts.toMessage(metadata);
	}

	@Override
	public @Nullable AssistantMessage chunk(List<JsonNode> sent, Map<String, Object> metadata) {
		ReplyParts parts = new ReplyParts();
		for (JsonNode part : sent) {
			if (waits(part)) {
				this.keptPlaces.add(this.nextPlace++);
			}
			else if (Parts.isMedia(part)) {
				parts.media(MediaParts.read(part), part);
				parts.place(this.nextPlace++, false);
			}
			else if (Parts.isThought(part)) {
				this.thoughtPlace = continued(this.thoughtPlace);
				parts.thought(Json.string(part, "text"), part);
				parts.place(this.thoughtPlace, true);
			}
			else if (!Json.string(part, "text").isEmpty()) {
				this.textPlace = continued(this.textPlace);
				parts.text(Json.string(part, "text"), part);
				parts.place(this.textPlace, true);
			}
		}
		return parts.isEmpty() ? null : parts.toMessage(metadata);
	}

	@Override
	public AssistantMessage closing(ModelTurn turn, Map<String, Object> metadata) {
		ReplyParts parts = new ReplyParts();
		List<JsonNode> waiting = turn.parts().stream().filter(PartMessages::waits).toList();
		// The accepted reply has the last of keptPlaces. Earlier ones belong to rejected
		// attempts.
		Iterator<Integer> places = this.keptPlaces.listIterator(Math.max(0, this.keptPlaces.size() - waiting.size()));
		Iterator<ModelTurn.Call> calls = turn.calls().iterator();
		for (JsonNode part : waiting) {
			int place = places.hasNext() ? places.next() : this.nextPlace++;
			if (add(parts, part, calls)) {
				parts.place(place, false);
			}
		}
		JsonNode signedText = turn.parts()
			.stream()
			.filter((part) -> Parts.isAnswerText(part) && part.has(Parts.SIGNATURE))
			.reduce(UNSIGNED, (earlier, later) -> later);
		if (parts.isEmpty() || !signedText.isEmpty()) {
			parts.text("", signedText);
			// A signature that came with text belongs to that text. One without text goes
			// at the end of the message.
			boolean withText = this.textPlace != NONE && !Json.string(signedText, "text").isEmpty();
			parts.place(withText ? this.textPlace : continued(this.textPlace), true);
		}
		parts.attach(storedTurnIn(metadata));
		return parts.toMessage(metadata);
	}

	// One part carries the stored turn too, for a store that keeps parts and no metadata.
	private static String storedTurnIn(Map<String, Object> metadata) {
		return (String) Objects.requireNonNull(metadata.get(ModelTurn.METADATA_KEY));
	}

	private int continued(int place) {
		return (place != NONE && place == this.nextPlace - 1) ? place : this.nextPlace++;
	}

	private static boolean waits(JsonNode part) {
		return Parts.isCall(part) || !(Parts.isAnswerText(part) || Parts.isMedia(part)
				|| (Parts.isThought(part) && !Json.string(part, "text").isEmpty()));
	}

	// False for a call that the application never sees.
	private static boolean add(ReplyParts parts, JsonNode part, Iterator<ModelTurn.Call> calls) {
		if (Parts.isCall(part)) {
			ToolCall call = calls.next().toolCall();
			if (call == null) {
				return false;
			}
			parts.call(call, part);
		}
		else if (Parts.isMedia(part)) {
			parts.media(MediaParts.read(part), part);
		}
		else if (Parts.isAnswerText(part)) {
			parts.text(Json.string(part, "text"), part);
		}
		else if (part.path("text").isString()) {
			parts.thought(Json.string(part, "text"), part);
		}
		else {
			parts.other(part);
		}
		return true;
	}

}
