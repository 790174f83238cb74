package dev.geminitools.internal.binding;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Makes up a value of a class, to learn from the application's serializer what JSON
 * stands for it.
 */
final class SampleValues {

	static final String TEXT = "text";

	private static final OffsetDateTime TIME = OffsetDateTime.parse("2030-01-31T09:30:15Z");

	private static final List<Object> TIMES = List.of(TIME, TIME.toInstant(), TIME.atZoneSameInstant(ZoneOffset.UTC),
			TIME.toLocalDateTime(), TIME.toLocalDate(), TIME.toLocalTime(), YearMonth.from(TIME),
			Duration.ofMinutes(90));

	private static final List<Object> OTHERS = List.of(TEXT, 'a', true, (byte) 12, (short) 12, 12, 1234L, 12.5f, 12.5,
			new BigDecimal("12.34"), BigInteger.valueOf(1234), Currency.getInstance("EUR"), Locale.UK,
			UUID.fromString("3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b"));

	private static final int MAX_DEPTH = 3;

	private static final SpringObjenesis OBJENESIS = new SpringObjenesis();

	private SampleValues() {
	}

	// Null for a class that is no date, time or duration.
	@SuppressWarnings("JavaUtilDate")
	static @Nullable Object ofTime(Class<?> type) {
		return (type == Date.class) ? Date.from(TIME.toInstant()) : exactly(type, TIMES);
	}

	// Null if none can be made.
	static @Nullable Object of(Class<?> type) {
		try {
			return of(type, "", MAX_DEPTH);
		}
		catch (ReflectiveOperationException | RuntimeException ex) {
			return null;
		}
	}

	private static @Nullable Object of(Class<?> type, String name, int depth) throws ReflectiveOperationException {
		if (type == String.class && name.toLowerCase(Locale.ROOT).contains("currency")) {
			return "EUR";
		}
		Object known = Optional.ofNullable(ofTime(type))
			.orElseGet(() -> exactly(ClassUtils.resolvePrimitiveIfNecessary(type), OTHERS));
		if (known != null) {
			return known;
		}
		if (type.isEnum()) {
			return Stream.of(type.getEnumConstants()).findFirst().orElse(null);
		}
		if (type.isArray() || type.getName().startsWith("java.")) {
			return Stream.of(List.of(), Set.of(), Map.of(), Optional.empty())
				.filter((empty) -> type != Object.class && type.isInstance(empty))
				.findFirst()
				.orElse(null);
		}
		return (depth > 0 && !Modifier.isAbstract(type.getModifiers())) ? filled(type, depth - 1) : null;
	}

	private static Object filled(Class<?> type, int depth) throws ReflectiveOperationException {
		if (type.isRecord()) {
			List<@Nullable Object> values = new ArrayList<>();
			for (RecordComponent component : type.getRecordComponents()) {
				values.add(of(component.getType(), component.getName(), depth));
			}
			Class<?>[] parameters = Stream.of(type.getRecordComponents())
				.map(RecordComponent::getType)
				.toArray(Class<?>[]::new);
			return ReflectionUtils.accessibleConstructor(type, parameters).newInstance(values.toArray());
		}
		Object value = OBJENESIS.newInstance(type);
		for (Field field : JacksonView.fields(type)) {
			ReflectionUtils.makeAccessible(field);
			field.set(value, of(field.getType(), field.getName(), depth));
		}
		return value;
	}

	private static @Nullable Object exactly(Class<?> type, List<Object> samples) {
		return samples.stream().filter((sample) -> sample.getClass() == type).findFirst().orElse(null);
	}

}
