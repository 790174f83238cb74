package dev.geminitools.event;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The unchecked text of one reply to a request for a typed answer: either the answer as
 * it grows, or prose.
 */
final class Draft {

	private static final String BEFORE_JSON = "\\s{0,64}+(?:```\\w{0,8}+\\s{0,64}+)?";

	private static final Pattern JSON_START = Pattern.compile(BEFORE_JSON + "(?=[{\\[\"])");

	// Matches an answer that is one scalar, which has no partial form. Prose may start
	// like one.
	private static final Pattern SCALAR = Pattern
		.compile(BEFORE_JSON + "(?:-?\\d[\\d.eE+-]{0,64}+|true|false)[\\s`]{0,64}+");

	// Up to this many characters, every piece of text gives a partial answer.
	private static final int SMALL = 4096;

	// Past SMALL, the next partial answer waits until the text has grown by 1/GROWTH, so
	// that copying stays linear.
	private static final int GROWTH = 16;

	private final StringBuilder start = new StringBuilder();

	private @Nullable PartialJson json;

	private boolean prose;

	private long length;

	private long lengthShown;

	private @Nullable JsonNode shown;

	List<GeminiEvent> add(String piece) {
		if (this.json != null) {
			return grow(this.json, piece);
		}
		if (this.prose) {
			return List.of(new GeminiEvent.Text(piece));
		}
		Matcher before = JSON_START.matcher(this.start.append(piece));
		if (before.lookingAt()) {
			this.json = new PartialJson();
			return grow(this.json, this.start.substring(before.end()));
		}
		Matcher scalar = SCALAR.matcher(this.start);
		this.prose = !scalar.matches() && !scalar.hitEnd();
		return this.prose ? List.of(new GeminiEvent.Text(this.start.toString())) : List.of();
	}

	private List<GeminiEvent> grow(PartialJson json, String piece) {
		if (json.hasEnded()) {
			return List.of();
		}
		json.add(piece);
		this.length += piece.length();
		if (!json.hasEnded() && this.length > SMALL && this.length - this.lengthShown < this.length / GROWTH) {
			return List.of();
		}
		this.lengthShown = this.length;
		JsonNode value = json.snapshot();
		if (value.isMissingNode() || value.equals(this.shown)) {
			return List.of();
		}
		this.shown = value;
		return List.of(new GeminiEvent.PartialAnswer(value));
	}

	boolean isAnswer() {
		return this.shown != null;
	}

}
