package dev.geminitools.internal.history;

import java.util.List;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Recognises the usual stored turn, an unchanged text and its signature, without parsing
 * it. A memory that reads its store for each request gives these anew every time.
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

	// Null for any other turn.
	@Nullable ModelStep stepOf(String stored, String text) {
		if (text.isEmpty() || !stored.startsWith(this.start) || !stored.endsWith(END)) {
			return null;
		}
		this.escapedText.setLength(0);
		JsonStringEncoder.getInstance().quoteAsString(text, this.escapedText);
		if (!stored.startsWith(this.escapedText.toString(), this.start.length())
				|| !onlySignatureFollows(stored, this.start.length() + this.escapedText.length())) {
			return null;
		}
		String parts = stored.substring(this.start.length() - FIRST_PART.length(), stored.length() - "]}".length());
		return ModelStep.of(new Content(Parts.MODEL, List.of(Content.utf8(parts)), false, false));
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
