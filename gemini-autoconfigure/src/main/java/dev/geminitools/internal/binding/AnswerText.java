package dev.geminitools.internal.binding;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.converter.ResponseTextCleaner;
import org.springframework.ai.converter.ThinkingTagCleaner;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;

/**
 * Finds the one JSON value in an answer that may have a fence or prose around it.
 */
public final class AnswerText {

	private static final ResponseTextCleaner THOUGHTS = new ThinkingTagCleaner();

	private static final String FENCE = "```";

	private static final Pattern LANGUAGE = Pattern.compile("^(?i)json\\w?|^\\w++(?=\\R\\s*+\\S)");

	private static final Pattern VALUE_START = Pattern
		.compile("\\{\\s{0,256}+[\"}]|\\[\\s{0,256}+(?:[\\[\\]{\"\\d-]|true|false|null)");

	// Matches the marks, such as [1, 2], with which a grounded answer cites its sources.
	private static final Pattern CITATION = Pattern.compile("\\[[\\d\\s,.-]++]");

	private AnswerText() {
	}

	static @Nullable JsonNode valueIn(String text) {
		Found found = find(text);
		return (found != null) ? found.value() : null;
	}

	// Null if the text has no JSON value, several, or a broken one.
	public static @Nullable Found find(String text) {
		// The text is tried as it is first, because Spring AI's cleaner would also cut
		// tags out of the strings of good JSON.
		Found whole = whole(text);
		if (whole != null) {
			return whole;
		}
		List<Found> values = containersIn(text);
		if (values.size() != 1 || text.stripLeading().startsWith("<")) {
			String cleaned = Objects.requireNonNullElse(THOUGHTS.clean(text), "");
			values = containersIn(cleaned);
			whole = Optional.ofNullable(whole(cleaned)).orElseGet(() -> onlyFenced(cleaned));
		}
		return (whole != null || values.size() != 1) ? whole : values.get(0);
	}

	// Null unless the text is one JSON value, with at most a code fence around it.
	public static @Nullable Found whole(String text) {
		Found bare = read(text);
		String stripped = text.strip();
		return (bare == null && stripped.startsWith(FENCE) && stripped.endsWith(FENCE)) ? fenced(stripped) : bare;
	}

	private static @Nullable Found onlyFenced(String text) {
		return (StringUtils.countOccurrencesOf(text, FENCE) == 2) ? fenced(text) : null;
	}

	private static @Nullable Found fenced(String text) {
		int start = text.indexOf(FENCE) + FENCE.length();
		int end = text.lastIndexOf(FENCE);
		return (end > start) ? read(LANGUAGE.matcher(text.substring(start, end)).replaceFirst("").strip()) : null;
	}

	// Returns the objects and arrays in the text. It returns none if one is broken,
	// because a value nested in it must not pass for the answer.
	private static List<Found> containersIn(String text) {
		Map<JsonNode, Found> values = new LinkedHashMap<>();
		Matcher start = VALUE_START.matcher(text);
		int end = 0;
		while (values.size() < 2 && start.find(end)) {
			end = new JsonExtent().endIn(text, start.start());
			String json = (end >= 0) ? text.substring(start.start(), end) : "";
			if (!CITATION.matcher(json).matches() || isAnnounced(text, start.start())) {
				Found found = read(json);
				if (found == null) {
					return List.of();
				}
				values.putIfAbsent(found.value(), found);
			}
		}
		return List.copyOf(values.values());
	}

	// A list of numbers differs from a citation by the colon or the line break before it.
	private static boolean isAnnounced(String text, int index) {
		String before = text.substring(Math.max(0, index - 2), index);
		return before.isEmpty() || before.endsWith("\n") || before.contains(":");
	}

	private static @Nullable Found read(String json) {
		JsonNode value = Json.tryRead(json);
		return (value != null) ? new Found(json, value) : null;
	}

	/**
	 * A value in an answer.
	 *
	 * @param json its text, as the model wrote it
	 * @param value the value
	 */
	public record Found(String json, JsonNode value) {
	}

}
