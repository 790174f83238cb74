package dev.geminitools.internal.check;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.geminitools.internal.declaration.Toolset;

/**
 * Recognises a reply that is nothing but calls written as code, such as
 * {@code print(default_api.lookup(id=7))}, which Gemini sometimes ends with {@code STOP}.
 */
public final class WrittenCalls {

	private static final String FENCE = "```";

	// Allows several fences, since one may close before the next opens.
	private static final Pattern START = Pattern
		.compile("\\s*+(?:```[\\w-]{0,20}?\\s*+){0,2}(print\\(\\s*+)?default_api\\.([\\w-]++)\\(");

	private WrittenCalls() {
	}

	// Whether a stream has to wait for more before it can show this text.
	public static boolean mayStart(CharSequence text) {
		Matcher start = START.matcher(text);
		return start.lookingAt() || start.hitEnd();
	}

	static boolean areAllOf(String text, Toolset toolset) {
		Matcher start = START.matcher(text);
		int position = 0;
		while (position >= 0 && start.region(position, text.length()).lookingAt()) {
			boolean offered = toolset.called(start.group(2)) != null;
			position = offered ? endOfCall(text, start.end(), (start.group(1) != null) ? 2 : 1) : -1;
		}
		return position > 0 && List.of("", FENCE).contains(text.substring(position).strip());
	}

	// Negative when the brackets never close.
	private static int endOfCall(String text, int from, int openBrackets) {
		int open = openBrackets;
		char quote = 0;
		int position = from;
		while (open > 0 && position < text.length()) {
			char character = text.charAt(position++);
			if (quote != 0) {
				position += (character == '\\') ? 1 : 0;
				quote = (character != quote) ? quote : 0;
			}
			else if (character == '"' || character == '\'') {
				quote = character;
			}
			else if (character == '(' || character == ')') {
				open += (character == '(') ? 1 : -1;
			}
		}
		return (open != 0) ? -1 : position;
	}

}
