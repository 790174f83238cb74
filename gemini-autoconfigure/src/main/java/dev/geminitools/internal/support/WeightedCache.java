package dev.geminitools.internal.support;

import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.ExecutionError;
import com.google.common.util.concurrent.UncheckedExecutionException;

/**
 * Guava's cache, bounded by the weight of its entries. The SDK brings Guava anyway,
 * whereas Caffeine on the class path would change which cache provider Boot picks.
 */
public final class WeightedCache<K, V> {

	private final Cache<K, V> cache;

	public WeightedCache(long maxWeight, ToLongBiFunction<K, V> weigher) {
		// One segment, because Guava divides maxWeight among its segments and would evict
		// large entries early. A hit takes no lock either way.
		this.cache = CacheBuilder.newBuilder()
			.concurrencyLevel(1)
			.maximumWeight(maxWeight)
			.<K, V>weigher((key, value) -> Ints.saturatedCast(weigher.applyAsLong(key, value)))
			.build();
	}

	// Threads that miss together wait for one run of the factory.
	public V get(K key, Supplier<V> factory) {
		V value = this.cache.getIfPresent(key);
		if (value != null) {
			return value;
		}
		try {
			return this.cache.get(key, factory::get);
		}
		catch (ExecutionException | UncheckedExecutionException | ExecutionError ex) {
			Throwables.throwIfUnchecked(Objects.requireNonNull(ex.getCause()));
			throw new IllegalStateException(ex);
		}
	}

	// For a value that has grown since it was cached.
	public void weighAgain(K key) {
		V value = this.cache.getIfPresent(key);
		if (value != null) {
			this.cache.asMap().replace(key, value, value);
		}
	}

}
