package dev.geminitools.internal.history;

import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;

import com.google.common.collect.MapMaker;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what was made from an immutable object for as long as the application holds that
 * very object. A value must not refer to its key. It starts over when it has taken in its
 * bound, because keeping an order of use would cost more than a hit saves.
 */
final class IdentityCache<V> {

	private static final int MAX_BYTES = 16 << 20;

	private static final int ENTRY_BYTES = 256;

	private final Map<Object, V> values = new MapMaker().weakKeys().makeMap();

	private final AtomicLong taken = new AtomicLong();

	private final ToIntFunction<V> bytes;

	IdentityCache(ToIntFunction<V> bytes) {
		this.bytes = bytes;
	}

	@Nullable V get(Object key) {
		return this.values.get(key);
	}

	V put(Object key, V value) {
		long weight = (long) ENTRY_BYTES + this.bytes.applyAsInt(value);
		if (weight <= MAX_BYTES) {
			if (this.taken.addAndGet(weight) > MAX_BYTES) {
				this.taken.set(weight);
				this.values.clear();
			}
			this.values.put(key, value);
		}
		return value;
	}

}
