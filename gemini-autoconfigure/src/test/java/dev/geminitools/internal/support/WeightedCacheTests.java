package dev.geminitools.internal.support;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

class WeightedCacheTests {

	private final WeightedCache<String, StringBuilder> cache = new WeightedCache<>(10, (key, value) -> value.length());

	@Test
	void leastRecentlyUsedEntryMakesRoom() {
		StringBuilder first = get("aaaa");
		StringBuilder second = get("bbbb");
		assertThat(get("aaaa")).isSameAs(first);
		get("cccc");
		assertThat(get("aaaa")).isSameAs(first);
		assertThat(get("bbbb")).isNotSameAs(second);
	}

	@Test
	void entryThatHasGrownCountsWithItsNewWeight() {
		StringBuilder first = get("aaaa");
		StringBuilder second = get("bbbb").append("bbbb");
		this.cache.weighAgain("bbbb");
		assertThat(get("bbbb")).isSameAs(second);
		assertThat(get("aaaa")).isNotSameAs(first);
	}

	@Test
	void failureOfTheFactoryIsNeitherWrappedNorKept() {
		assertThatIllegalStateException().isThrownBy(() -> this.cache.get("a", () -> {
			throw new IllegalStateException("broken");
		})).withMessage("broken");
		assertThat(get("a")).hasToString("a");
	}

	private StringBuilder get(String key) {
		return this.cache.get(key, () -> new StringBuilder(key));
	}

}
