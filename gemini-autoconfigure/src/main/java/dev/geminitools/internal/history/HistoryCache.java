package dev.geminitools.internal.history;

import java.lang.ref.Cleaner;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

import com.google.common.collect.MapMaker;
import org.jspecify.annotations.Nullable;

/**
 * Caches the JSON that the starter has encoded for a history's messages, so that later
 * rounds need not encode it again. Each {@code GeminiChatModel} has one. A key is a
 * message, its {@code geminiTurn} string or a tool result's text, held weakly and
 * compared by identity, so a value must not refer to its key. Once {@code MAX_BYTES} have
 * been put in, the cache starts over, because keeping an order of use would cost more
 * than a hit saves.
 */
public final class HistoryCache {

	private static final int MAX_BYTES = 32 << 20;

	private static final int ENTRY_BYTES = 384;

	// A map with weak keys drops a value only when the map is used again, so an idle
	// model would keep the text of its last conversations.
	private static final Cleaner CLEANER = Cleaner.create();

	private final Map<Object, Entry> entries = new MapMaker().weakKeys().makeMap();

	private final AtomicLong takenBytes = new AtomicLong();

	<V> @Nullable V get(Object key, Class<V> type) {
		Entry entry = this.entries.get(key);
		Object value = (entry != null) ? entry.value.get() : null;
		return type.isInstance(value) ? type.cast(value) : null;
	}

	void put(Object key, Object value, long bytes) {
		long weight = ENTRY_BYTES + bytes;
		if (weight > MAX_BYTES) {
			return;
		}
		if (this.takenBytes.addAndGet(weight) > MAX_BYTES) {
			this.takenBytes.set(weight);
			this.entries.keySet().forEach((known) -> release(this.entries.remove(known)));
		}
		AtomicReference<@Nullable Object> held = new AtomicReference<>(value);
		release(this.entries.put(key, new Entry(held, CLEANER.register(key, () -> held.set(null)))));
	}

	private static void release(@Nullable Entry entry) {
		if (entry != null) {
			entry.cleanable.clean();
		}
	}

	private record Entry(AtomicReference<@Nullable Object> value, Cleaner.Cleanable cleanable) {
	}

}
