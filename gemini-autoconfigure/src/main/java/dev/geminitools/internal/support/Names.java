package dev.geminitools.internal.support;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the name that a person probably meant.
 */
public final class Names {

	private Names() {
	}

	public static Optional<String> nearest(String typed, Collection<String> known) {
		return known.stream().min(Comparator.comparingInt((name) -> distance(typed, name)));
	}

	// The Levenshtein distance, ignoring case.
	public static int distance(String first, String second) {
		int[] row = IntStream.rangeClosed(0, second.length()).toArray();
		for (int i = 1; i <= first.length(); i++) {
			int diagonal = row[0];
			row[0] = i;
			for (int j = 1; j <= second.length(); j++) {
				int changed = diagonal + (first.regionMatches(true, i - 1, second, j - 1, 1) ? 0 : 1);
				diagonal = row[j];
				row[j] = Math.min(changed, Math.min(row[j], row[j - 1]) + 1);
			}
		}
		return row[second.length()];
	}

}
