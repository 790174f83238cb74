package dev.geminitools.internal.support;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * A cache that is bounded in entries and in the size of their content. A hit takes no
 * lock.
 */
public final class ContentCache<K, V> {

	private static final long MAX_CHARACTERS = 16L << 20;

	private final Map<K, V> values = new ConcurrentHashMap<>();

	private final Deque<Admission<K>> admissions = new ArrayDeque<>();

	private final int maxEntries;

	private long characters;

	public ContentCache(int maxEntries) {
		this.maxEntries = maxEntries;
	}

	public V get(K key, int size, Supplier<V> factory) {
		V value = this.values.get(key);
		if (value != null) {
			return value;
		}
		AtomicBoolean created = new AtomicBoolean();
		value = this.values.computeIfAbsent(key, (absent) -> {
			created.set(true);
			return factory.get();
		});
		if (created.get()) {
			admit(key, size);
		}
		return value;
	}

	private synchronized void admit(K key, int size) {
		this.admissions.add(new Admission<>(key, size));
		this.characters += size;
		while (this.admissions.size() > this.maxEntries || this.characters > MAX_CHARACTERS) {
			Admission<K> oldest = this.admissions.remove();
			this.values.remove(oldest.key());
			this.characters -= oldest.size();
		}
	}

	private record Admission<K>(K key, int size) {
	}

}
