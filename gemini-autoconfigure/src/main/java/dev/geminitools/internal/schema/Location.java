package dev.geminitools.internal.schema;

import java.util.ArrayDeque;
import java.util.Deque;

import org.jspecify.annotations.Nullable;

/**
 * A place in the schema as it was written. Places share their prefixes, and only those
 * that get reported are spelt out.
 *
 * @param parent the enclosing place, or {@code null} for the root
 * @param segment the key or index within the parent
 */
public record Location(@Nullable Location parent, String segment) {

	public static final Location ROOT = new Location(null, "");

	Location resolve(String child) {
		return new Location(this, child);
	}

	public String pointer() {
		Deque<String> segments = new ArrayDeque<>();
		for (Location place = this; place != null; place = place.parent) {
			segments.push(Pointers.escape(place.segment));
		}
		return String.join("/", segments);
	}

}
