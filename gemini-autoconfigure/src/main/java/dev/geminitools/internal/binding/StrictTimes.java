package dev.geminitools.internal.binding;

import java.text.ParsePosition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;

import com.fasterxml.jackson.annotation.JsonFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;

/**
 * Refuses the texts that Jackson would silently read as another time: 20300131 as seconds
 * since 1970, the 31st of a short month as its last day, and an unknown zone as GMT.
 */
final class StrictTimes extends ValueDeserializerModifier {

	static final List<Class<?>> OLD_DATES = List.of(Date.class, Calendar.class, java.sql.Date.class,
			java.sql.Timestamp.class);

	private static final long serialVersionUID = 1L;

	private static final List<Class<?>> OTHERS = List.of(Instant.class, OffsetDateTime.class, ZonedDateTime.class,
			LocalDate.class, LocalDateTime.class, TimeZone.class);

	@Override
	public ValueDeserializer<?> modifyDeserializer(DeserializationConfig config, BeanDescription.Supplier bean,
			ValueDeserializer<?> deserializer) {
		// Only Jackson's own deserializers are made strict. The application's may well
		// read 20300131 as a date.
		boolean jacksons = deserializer.getClass().getName().startsWith("tools.jackson.");
		return (jacksons && (OLD_DATES.contains(bean.getBeanClass()) || OTHERS.contains(bean.getBeanClass())))
				? new Strict(deserializer, JsonFormat.Value.empty()) : deserializer;
	}

	private static final class Strict extends DelegatingDeserializer {

		private final JsonFormat.Value format;

		Strict(ValueDeserializer<?> delegate, JsonFormat.Value format) {
			super(delegate);
			this.format = format;
		}

		@Override
		protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> delegate) {
			return new Strict(delegate, this.format);
		}

		@Override
		public ValueDeserializer<?> createContextual(DeserializationContext context, BeanProperty property) {
			return new Strict(super.createContextual(context, property).getDelegatee(),
					findFormatOverrides(context, property, handledType()));
		}

		@Override
		public Object deserialize(JsonParser parser, DeserializationContext context) {
			String text = parser.hasToken(JsonToken.VALUE_STRING) ? parser.getString().strip() : "";
			Object value = super.deserialize(parser, context);
			String fault = text.isEmpty() ? null : faultOf(text, value);
			if (fault != null) {
				throw context.weirdStringException(text, handledType(), fault);
			}
			return value;
		}

		private @Nullable String faultOf(String text, Object value) {
			if (value instanceof TimeZone zone) {
				return ("GMT".equals(zone.getID()) && !"GMT".equals(text)) ? "there is no such time zone" : null;
			}
			if (!this.format.hasPattern()) {
				// Only 10 digits are taken as seconds since 1970, and for a Date 13 as
				// milliseconds. Other digits are more likely a date without dashes.
				boolean digits = !this.format.getShape().isNumeric() && text.matches("[+-]?[\\d.]+")
						&& !text.matches((value instanceof Temporal) ? "\\d{10}(\\.\\d+)?" : "\\d{13}");
				return digits ? "write it in ISO 8601, as in 2030-01-31T09:30:00Z" : null;
			}
			return (value instanceof Temporal && !isInItsMonth(text)) ? "that month has no such day" : null;
		}

		private boolean isInItsMonth(String text) {
			DateTimeFormatter pattern = DateTimeFormatter.ofPattern(this.format.getPattern(),
					Objects.requireNonNullElseGet(this.format.getLocale(), Locale::getDefault));
			TemporalAccessor written = pattern.parseUnresolved(text, new ParsePosition(0));
			return written == null || !written.isSupported(ChronoField.DAY_OF_MONTH)
					|| written.getLong(ChronoField.DAY_OF_MONTH) <= LocalDate.from(pattern.parse(text)).lengthOfMonth();
		}

	}

}
