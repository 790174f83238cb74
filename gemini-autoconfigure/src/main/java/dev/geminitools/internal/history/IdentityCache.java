package dev.geminitools.internal.history;

import java.util.function.ToIntFunction;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what was made from an immutable object for as long as the application holds that
 * very object, within a bound. A value must not refer to its key.
 */
final class IdentityCache<V> {

	private static final int MAX_BYTES = 16 << 20;

	private static final int ENTRY_BYTES = 256;

	private final Cache<Object, V> cache;

	IdentityCache(ToIntFunction<V> bytes) {
		this.cache = CacheBuilder.newBuilder()
			.weakKeys()
			.concurrencyLevel(1)
			.maximumWeight(MAX_BYTES)
			.<Object, V>weigher((key, value) -> ENTRY_BYTES + bytes.applyAsInt(value))
			.build();
	}

	@Nullable V get(Object key) {
		return this.cache.getIfPresent(key);
	}

	V put(Object key, V value) {
		this.cache.put(key, value);
		return value;
	}

}
