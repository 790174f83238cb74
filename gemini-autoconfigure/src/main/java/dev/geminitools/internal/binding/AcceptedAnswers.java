package dev.geminitools.internal.binding;

import java.lang.ref.WeakReference;
import java.lang.reflect.Type;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Remembers how recent answers were checked. A program may ask with one converter of a
 * type and read with another, which has to bind the text with the same mapper.
 */
final class AcceptedAnswers {

	private static final int REMEMBERED = 4096;

	// Keyed by a hash of the answer, so that no conversation's text is kept.
	private final Cache<Key, Reading> readings = CacheBuilder.newBuilder().maximumSize(REMEMBERED).build();

	void add(Type type, String text, JavaTypes types, boolean enforcing) {
		this.readings.put(Key.of(type, text), new Reading(new WeakReference<>(types), enforcing));
	}

	@Nullable Reading find(Type type, String text) {
		return this.readings.getIfPresent(Key.of(type, text));
	}

	private record Key(Type type, int hash) {

		static Key of(Type type, String text) {
			return new Key(type, text.strip().hashCode());
		}

	}

	/**
	 * How an answer is to be read.
	 *
	 * @param types those of the application that asked for it, which may have closed
	 * since
	 * @param enforcing whether that application validates its answers
	 */
	record Reading(WeakReference<JavaTypes> types, boolean enforcing) {
	}

}
