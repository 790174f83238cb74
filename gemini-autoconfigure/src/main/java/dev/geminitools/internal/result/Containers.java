package dev.geminitools.internal.result;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * Finds and replaces values inside the collections, arrays, maps and optionals that a
 * tool has returned.
 */
final class Containers {

	private Containers() {
	}

	static Stream<Object> find(@Nullable Object value, Predicate<Object> wanted) {
		Collection<?> members = membersOf(value);
		if (members != null) {
			return members.stream().flatMap((member) -> find(member, wanted));
		}
		return (value != null && wanted.test(value)) ? Stream.of(value) : Stream.empty();
	}

	// Only the containers above a wanted value are copied.
	static @Nullable Object replace(@Nullable Object value, Predicate<Object> wanted,
			Function<Object, @Nullable Object> change) {
		if (value == null || find(value, wanted).findAny().isEmpty()) {
			return value;
		}
		if (value instanceof Optional<?> optional) {
			return replace(optional.orElseThrow(), wanted, change);
		}
		if (value instanceof Map<?, ?> entries) {
			Map<Object, @Nullable Object> copy = new LinkedHashMap<>(entries);
			copy.replaceAll((key, member) -> replace(member, wanted, change));
			return copy;
		}
		Collection<?> members = membersOf(value);
		if (members == null) {
			return change.apply(value);
		}
		List<@Nullable Object> copy = new ArrayList<>(members);
		copy.replaceAll((member) -> replace(member, wanted, change));
		return copy;
	}

	private static @Nullable Collection<?> membersOf(@Nullable Object value) {
		if (value instanceof Optional<?> optional) {
			return optional.stream().toList();
		}
		if (value instanceof Map<?, ?> entries) {
			return entries.values();
		}
		if (value instanceof Object[] array) {
			return Arrays.asList(array);
		}
		return (value instanceof Collection<?> members) ? members : null;
	}

}
