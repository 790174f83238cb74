package dev.geminitools.internal.support;

import java.nio.charset.StandardCharsets;

/**
 * Encodes text for Gemini. Half of a surrogate pair has no UTF-8 form, and
 * {@link String#getBytes} writes it as a question mark, which reads as the author's own.
 */
public final class Utf8 {

	private static final int REPLACEMENT_CHARACTER = 0xFFFD;

	private Utf8() {
	}

	// The characters are walked only if encoding has added a question mark.
	public static byte[] of(String text) {
		byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
		int added = 0;
		for (byte next : bytes) {
			added += (next == '?') ? 1 : 0;
		}
		for (int at = text.indexOf('?'); at >= 0; at = text.indexOf('?', at + 1)) {
			added--;
		}
		return (added == 0) ? bytes : withoutLoneSurrogates(text).getBytes(StandardCharsets.UTF_8);
	}

	private static String withoutLoneSurrogates(String text) {
		int[] points = text.codePoints()
			.map((point) -> (Character.getType(point) == Character.SURROGATE) ? REPLACEMENT_CHARACTER : point)
			.toArray();
		return new String(points, 0, points.length);
	}

}
