package dev.geminitools.internal.history;

import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.util.StringUtils;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

import dev.geminitools.internal.support.Json;

/**
 * Recognises the usual stored turn, an unchanged text and its signature, without parsing
 * it. Long histories consist of these.
 */
final class PlainTurns {

	private static final String FIRST_PART = "{\"text\":\"";

	// A stream's signature arrives on a closing part.
	private static final List<String> BEFORE_SIGNATURE = List.of("\",\"thoughtSignature\":\"",
			"\"},{\"text\":\"\",\"thoughtSignature\":\"");

	private static final String END = "\"}]}";

	private final String start;

	private final StringBuilder escapedText = new StringBuilder();

	PlainTurns(String origin) {
		String empty = new ModelTurn(origin, List.of(), List.of(), "", List.of()).toMetadata();
		this.start = empty.substring(0, empty.length() - "]}".length()) + FIRST_PART;
	}

	// The turn's parts as raw JSON, or null for any other turn.
	@Nullable JsonNode partsOf(AssistantMessage message) {
		String text = message.getText();
		if (!(message.getMetadata().get(ModelTurn.METADATA_KEY) instanceof String stored)
				|| !StringUtils.hasLength(text) || message.hasToolCalls() || !stored.startsWith(this.start)
				|| !stored.endsWith(END)) {
			return null;
		}
		this.escapedText.setLength(0);
		JsonStringEncoder.getInstance().quoteAsString(text, this.escapedText);
		if (!stored.startsWith(this.escapedText.toString(), this.start.length())
				|| !onlySignatureFollows(stored, this.start.length() + this.escapedText.length())) {
			return null;
		}
		return Json.MAPPER.getNodeFactory()
			.rawValueNode(new RawValue(
					stored.substring(this.start.length() - FIRST_PART.length(), stored.length() - "]}".length())));
	}

	private static boolean onlySignatureFollows(String stored, int position) {
		int end = stored.length() - END.length();
		for (String before : BEFORE_SIGNATURE) {
			if (stored.startsWith(before, position)) {
				return stored.indexOf('"', position + before.length()) == end && stored.indexOf('\\', position) < 0;
			}
		}
		return position == end;
	}

}
