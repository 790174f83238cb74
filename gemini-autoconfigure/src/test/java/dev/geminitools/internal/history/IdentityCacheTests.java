package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class IdentityCacheTests {

	private final IdentityCache<Integer> cache = new IdentityCache<>((megabytes) -> megabytes << 20);

	@Test
	void onlyTheVeryObjectHits() {
		List<String> key = new ArrayList<>();
		this.cache.put(key, 1);
		assertThat(this.cache.get(key)).isOne();
		assertThat(this.cache.get(new ArrayList<>())).isNull();
	}

	@Test
	void neverHoldsMoreThanItsBound() {
		this.cache.put("a", 7);
		this.cache.put("b", 7);
		this.cache.put("too large", 17);
		assertThat(Stream.of("a", "b", "too large").map(this.cache::get)).containsExactly(7, 7, null);
		this.cache.put("c", 7);
		assertThat(Stream.of("a", "b", "c").map(this.cache::get)).containsExactly(null, null, 7);
	}

}
