package dev.geminitools.internal.binding;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The JSON that binds to each of the JDK's value types.
 */
final class ScalarSchemas {

	private static final String MONTH = "(0[1-9]|1[0-2])";

	private static final String MONTH_DAY = "(" + MONTH
			+ "-(0[1-9]|1\\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)";

	private static final String LEAP_YEAR = "(\\d\\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)";

	private static final String DATE = "(\\d{4}-" + MONTH_DAY + "|" + LEAP_YEAR + "-02-29)";

	private static final String TIME = "([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,9})?)?";

	private static final String OFFSET = "(Z|[+-](0\\d|1[0-7]):[0-5]\\d)";

	private static final Map<Class<?>, ObjectNode> SCHEMAS = new HashMap<>();

	static {
		add(integer(Byte.MIN_VALUE, Byte.MAX_VALUE), Byte.class);
		add(integer(Short.MIN_VALUE, Short.MAX_VALUE), Short.class);
		add(integer(Integer.MIN_VALUE, Integer.MAX_VALUE), Integer.class, OptionalInt.class);
		add(integer(Long.MIN_VALUE, Long.MAX_VALUE), Long.class, OptionalLong.class);
		add(integer(0, 9999), Year.class);
		add(typed("integer"), BigInteger.class);
		add(typed("number").put("minimum", -3.4e38).put("maximum", 3.4e38), Float.class);
		add(typed("number"), Double.class, OptionalDouble.class, BigDecimal.class, Number.class);
		add(matching("[\\u0000-\\uFFFF]", "a").put("maxLength", 1), Character.class);
		add(typed("string").put("format", "uuid"), UUID.class);
		add(typed("string").put("format", "uri"), URI.class, URL.class);
		add(typed("string").put("format", "date"), LocalDate.class);
		add(typed("string").put("format", "date-time"), Instant.class, OffsetDateTime.class, ZonedDateTime.class,
				Date.class, Calendar.class);
		// Patterns stand in for formats here: JSON Schema's date-time and time demand an
		// offset, and its duration allows years.
		add(matching(DATE + "T" + TIME, "2030-01-31T09:30:00"), LocalDateTime.class);
		add(matching(TIME, "09:30:00"), LocalTime.class);
		add(matching(TIME + OFFSET, "09:30:00+01:00"), OffsetTime.class);
		add(matching(OFFSET, "+01:00"), ZoneOffset.class);
		add(matching("\\d{4}-" + MONTH, "2030-01"), YearMonth.class);
		add(matching("--(" + MONTH_DAY + "|02-29)", "--01-31"), MonthDay.class);
		String seconds = "-?\\d{1,12}(\\.\\d{1,9})?S";
		String minutes = "-?\\d{1,9}M(" + seconds + ")?";
		String time = "T(-?\\d{1,15}H(-?\\d{1,9}M)?(" + seconds + ")?|" + minutes + "|" + seconds + ")";
		add(matching("-?P(\\d{1,9}D(" + time + ")?|" + time + ")", "PT1H30M"), Duration.class);
		add(matching("-?P(-?\\d{1,8}Y(-?\\d{1,8}M)?(-?\\d{1,8}D)?|-?\\d{1,8}M(-?\\d{1,8}D)?|-?\\d{1,8}[WD])",
				"P1Y2M3D"), Period.class);
		add(example("Europe/Paris"), ZoneId.class, TimeZone.class);
		add(example("en_GB"), Locale.class);
		add(example("EUR"), Currency.class);
		add(typed("string"), File.class, Path.class, Charset.class, Pattern.class);
		add(typed("object").set("additionalProperties", any()), ObjectNode.class);
		add(typed("array"), ArrayNode.class);
		add(any(), JsonNode.class, Object.class);
		add(typed("string"), String.class, CharSequence.class);
		add(typed("boolean"), Boolean.class, AtomicBoolean.class);
		// Jackson writes these two as strings, and reads arrays as well.
		add(either(matching("([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?", "SGk=").put("contentEncoding",
				"base64"), typed("array").set("items", SCHEMAS.get(Byte.class))), byte[].class);
		add(either(typed("string"), typed("array").set("items", SCHEMAS.get(Character.class))), char[].class);
	}

	private ScalarSchemas() {
	}

	static @Nullable ObjectNode of(Class<?> type) {
		ObjectNode schema = SCHEMAS.get(ClassUtils.resolvePrimitiveIfNecessary(type));
		return (schema != null) ? schema.deepCopy() : null;
	}

	// A map's key is a string whatever its type, so a number's range becomes a pattern.
	static @Nullable ObjectNode ofKey(Class<?> type) {
		if (type.isAssignableFrom(String.class)) {
			return null;
		}
		ObjectNode schema = (type == Boolean.class) ? matching("(true|false)", "true") : of(type);
		if (schema == null) {
			return null;
		}
		return switch (schema.path("type").asString("")) {
			case "integer" ->
				matching((type == Year.class) ? "\\d{4}" : integerPattern(schema), (type == Year.class) ? "2030" : "1");
			case "number" -> matching("-?(0|[1-9]\\d{0,37})(\\.\\d+)?([eE][+-]?\\d{1,3})?", "1.5");
			default -> schema;
		};
	}

	private static String integerPattern(ObjectNode range) {
		if (!range.has("maximum")) {
			return "(0|-?[1-9]\\d*)";
		}
		String max = range.get("maximum").asString();
		StringJoiner magnitudes = new StringJoiner("|").add("[1-9]\\d{0," + (max.length() - 2) + "}").add(max);
		for (int i = 0; i < max.length(); i++) {
			int lowest = (i != 0) ? 0 : 1;
			int highest = Character.digit(max.charAt(i), 10) - 1;
			if (highest >= lowest) {
				magnitudes
					.add(max.substring(0, i) + "[" + lowest + "-" + highest + "]\\d{" + (max.length() - i - 1) + "}");
			}
		}
		return "(0|" + range.get("minimum").asString() + "|-?(" + magnitudes + "))";
	}

	private static void add(ObjectNode schema, Class<?>... types) {
		for (Class<?> type : types) {
			SCHEMAS.put(type, schema);
		}
	}

	static ObjectNode any() {
		return JsonNodeFactory.instance.objectNode();
	}

	static ObjectNode either(ObjectNode first, ObjectNode second) {
		ObjectNode schema = any();
		schema.putArray("anyOf").add(first).add(second);
		return schema;
	}

	static ObjectNode typed(String type) {
		return JsonNodeFactory.instance.objectNode().put("type", type);
	}

	private static ObjectNode integer(long minimum, long maximum) {
		return typed("integer").put("minimum", minimum).put("maximum", maximum);
	}

	private static ObjectNode matching(String pattern, String example) {
		return example(example).put("pattern", "^" + pattern + "$");
	}

	private static ObjectNode example(String example) {
		ObjectNode schema = typed("string");
		schema.putArray("examples").add(example);
		return schema;
	}

}
