package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class HistoryCacheTests {

	private final HistoryCache cache = new HistoryCache();

	@Test
	void onlyTheVeryObjectHitsAndOnlyForItsType() {
		List<String> key = new ArrayList<>();
		this.cache.put(key, 1, 0);
		assertThat(this.cache.get(key, Integer.class)).isOne();
		assertThat(this.cache.get(key, String.class)).isNull();
		assertThat(this.cache.get(new ArrayList<>(), Integer.class)).isNull();
	}

	@Test
	void neverHoldsMoreThanItsBound() {
		put("a", 14);
		put("b", 14);
		put("too large", 33);
		assertThat(Stream.of("a", "b", "too large").map(this::get)).containsExactly(14, 14, null);
		put("c", 14);
		assertThat(Stream.of("a", "b", "c").map(this::get)).containsExactly(null, null, 14);
	}

	private void put(String key, int megabytes) {
		this.cache.put(key, megabytes, megabytes << 20);
	}

	private @Nullable Integer get(String key) {
		return this.cache.get(key, Integer.class);
	}

}
