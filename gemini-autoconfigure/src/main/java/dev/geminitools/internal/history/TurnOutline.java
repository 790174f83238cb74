package dev.geminitools.internal.history;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.content.Media;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.Json;

/**
 * A turn without the text, thoughts and media that its message's parts hold. One of those
 * parts carries it, so that a store which keeps nothing else can still give exact replay.
 */
public final class TurnOutline {

	private static final String CHECK = "check";

	private TurnOutline() {
	}

	// Each string that the message holds is replaced by its length.
	public static String of(ModelTurn turn) {
		ObjectNode outline = turn.toJson().deepCopy();
		boolean holdsText = turn.text().endsWith(Parts.answerText(turn.parts()));
		int check = 0;
		for (JsonNode part : outline.path("parts")) {
			Gap gap = Gap.in(part);
			if (gap != null && gap.value().isString() && (holdsText || gap.kind() != Kind.TEXT)) {
				String value = gap.value().stringValue();
				check = 31 * check + value.hashCode();
				gap.owner().put(gap.name(), value.length());
			}
		}
		return Json.write(outline.put(CHECK, check));
	}

	// Fills the gaps, or says that the message no longer holds what was in them. A
	// stream's message may start with earlier rounds, so the turn's share is at the end.
	static boolean fill(JsonNode outline, AssistantMessage message) {
		List<Gap> gaps = outline.path("parts")
			.valueStream()
			.map(Gap::in)
			.filter((gap) -> gap != null && gap.value().isInt())
			.toList();
		Map<Kind, StringBuilder> held = Map.of(Kind.TEXT,
				new StringBuilder(Objects.requireNonNullElse(message.getText(), "")), Kind.THOUGHT,
				new StringBuilder(MessageParts.thoughts(message)), Kind.MEDIA, dataOf(message.getMedia()));
		for (int i = gaps.size() - 1; i >= 0; i--) {
			Gap gap = gaps.get(i);
			StringBuilder source = Objects.requireNonNull(held.get(gap.kind()));
			int start = source.length() - gap.value().intValue();
			if (start < 0 || start > source.length()) {
				return false;
			}
			gap.owner().put(gap.name(), source.substring(start));
			source.setLength(start);
		}
		int check = 0;
		for (Gap gap : gaps) {
			check = 31 * check + gap.value().stringValue().hashCode();
		}
		return check == outline.path(CHECK).intValue(0) && Objects.requireNonNull(held.get(Kind.MEDIA)).isEmpty();
	}

	private static StringBuilder dataOf(List<Media> media) {
		StringBuilder data = new StringBuilder();
		media.forEach((medium) -> data.append((medium.getData() instanceof byte[] bytes)
				? Base64.getEncoder().encodeToString(bytes) : medium.getData()));
		return data;
	}

	private enum Kind {

		TEXT, THOUGHT, MEDIA

	}

	private record Gap(Kind kind, ObjectNode owner, String name) {

		static @Nullable Gap in(JsonNode part) {
			if (Parts.isMedia(part)) {
				boolean inline = part.has("inlineData");
				return (part.get(inline ? "inlineData" : "fileData") instanceof ObjectNode data)
						? new Gap(Kind.MEDIA, data, inline ? "data" : "fileUri") : null;
			}
			return (part.has("text") && !Parts.isCall(part))
					? new Gap(Parts.isThought(part) ? Kind.THOUGHT : Kind.TEXT, (ObjectNode) part, "text") : null;
		}

		JsonNode value() {
			return this.owner.path(this.name);
		}

	}

}
