package dev.geminitools.tool;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonCreator.Mode;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonFormat.Shape;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonManagedReference;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.fasterxml.jackson.annotation.JsonTypeInfo.Id;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Past;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonPOJOBuilder;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.ser.std.ToStringSerializer;
import tools.jackson.databind.util.StdConverter;

/**
 * Types that use Jackson's other ways of making a value.
 */
public final class JacksonTypes {

	private JacksonTypes() {
	}

	public static class Bulb {

		private boolean isOn;

		private String mName;

		@JsonIgnore
		public String secret;

		public boolean isOn() {
			return this.isOn;
		}

		public void setOn(boolean on) {
			this.isOn = on;
		}

		public String getName() {
			return this.mName;
		}

		public void setName(String name) {
			this.mName = name;
		}

	}

	@JsonDeserialize(builder = Built.Builder.class)
	public static final class Built {

		private final String title;

		private final @Nullable Long pages;

		private Built(String title, @Nullable Long pages) {
			this.title = title;
			this.pages = pages;
		}

		public String getTitle() {
			return this.title;
		}

		public @Nullable Long getPages() {
			return this.pages;
		}

		@JsonPOJOBuilder(withPrefix = "")
		static final class Builder {

			private String title;

			private Long pages;

			Builder title(String title) {
				this.title = title;
				return this;
			}

			Builder pages(Long pages) {
				this.pages = pages;
				return this;
			}

			Built build() {
				return new Built(this.title, this.pages);
			}

		}

	}

	static class Open {

		public String id;

		private final Map<String, Boolean> flags = new TreeMap<>();

		@JsonAnySetter
		void flag(String name, Boolean value) {
			this.flags.put(name, value);
		}

		@JsonAnyGetter
		Map<String, Boolean> flags() {
			return this.flags;
		}

	}

	record Tags(@JsonValue List<String> names) {
		@JsonCreator(mode = Mode.DELEGATING)
		Tags {
		}
	}

	record Place(String city, @Nullable String street) {
	}

	record Trip(@JsonUnwrapped(prefix = "from_") Place from, @JsonUnwrapped(prefix = "to_") Place to) {
	}

	@JsonFormat(shape = Shape.ARRAY)
	record Cell(short row, short column) {
	}

	record SdkRequestTemplate(@JsonTypeInfo(use = Id.NAME, include = As.EXTERNAL_PROPERTY,
			property = "what") @JsonSubTypes(@JsonSubTypes.Type(value = Place.class, name = "place")) Object body) {
	}

	@JsonTypeInfo(use = Id.NAME, property = "type", defaultImpl = Plain.class)
	sealed interface Note<T> {

	}

	@JsonTypeName("plain")
	record Plain<T>(T text) implements Note<T> {
	}

	@JsonTypeName("thread")
	record Replies<T>(List<Note<T>> notes) implements Note<T> {
	}

	record Notes(Note<ChronoUnit> first, Map<String, Note<ChronoUnit>> others) {
	}

	static class Parent {

		@JsonManagedReference
		public List<Child> children;

	}

	static class Child {

		public String name;

		@JsonBackReference
		public Parent parent;

	}

	record Visit(@JsonIgnoreProperties("street") Place place, Place home) {
	}

	record Holders(AtomicReference<String> reference, Set<ChronoUnit> units, EnumMap<ChronoUnit, Boolean> byUnit,
			List<@Nullable String> gaps, Map<String, Object> anything, StringBuilder text,
			@ArraySchema(maxItems = 2, schema = @Schema(allowableValues = "1")) List<Integer> levels) {
	}

	record Checked(@Min(1) @Max(5) int stars, @NotBlank String title, @Past LocalDate day,
			@Size(max = 2) List<@Size(min = 1) String> tags, @Nullable Checked next) {
	}

	@JsonSerialize(using = ToStringSerializer.class)
	@JsonDeserialize(using = MoneyReader.class)
	record Money(long cents) {
		@Override
		public String toString() {
			return this.cents + "c";
		}
	}

	static class MoneyReader extends ValueDeserializer<Money> {

		@Override
		public Money deserialize(JsonParser parser, DeserializationContext context) {
			return new Money(Long.parseLong(context.readValue(parser, String.class).replace("c", "")));
		}

	}

	static class Words extends StdConverter<String, List<String>> {

		@Override
		public List<String> convert(String text) {
			return List.of(text.split(" ", -1));
		}

	}

	static class Sentence extends StdConverter<List<String>, String> {

		@Override
		public String convert(List<String> words) {
			return String.join(" ", words);
		}

	}

	record Formatted(@JsonFormat(shape = Shape.STRING) long id,
			@JsonFormat(pattern = "dd.MM.yyyy") List<LocalDate> days, @JsonFormat(shape = Shape.NUMBER) Instant at,
			Money price,
			@JsonDeserialize(converter = Words.class) @JsonSerialize(converter = Sentence.class) List<String> words) {
	}

}
