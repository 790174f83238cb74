package dev.geminitools.types;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonProperty.Access;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.fasterxml.jackson.annotation.JsonTypeInfo.Id;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Null;
import jakarta.validation.constraints.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.annotation.Tool;

/**
 * Takers of types whose annotations, creators and constraints pull in different
 * directions.
 */
class EdgeTakers extends Takers {

	@Tool
	void entity(Entity value) {
		this.taken.add(value);
	}

	@Tool
	void draft(Draft value) {
		this.taken.add(value);
	}

	@Tool
	void team(Team value) {
		this.taken.add(value);
	}

	@Tool
	void pet(Pet value) {
		this.taken.add(value);
	}

	@Tool
	void job(Job value) {
		this.taken.add(value);
	}

	@Tool
	void moment(Moment value) {
		this.taken.add(value);
	}

	@Tool
	void day(Day value) {
		this.taken.add(value);
	}

	@Tool
	void legacy(Legacy value) {
		this.taken.add(value);
	}

	@Tool
	void stay(Stay value) {
		this.taken.add(value);
	}

	@Tool
	void price(Price value) {
		this.taken.add(value);
	}

	@Tool
	void bill(Bill value) {
		this.taken.add(value);
	}

	@Tool
	void basket(Basket value) {
		this.taken.add(value);
	}

	@Tool
	void shelf(Shelf value) {
		this.taken.add(value);
	}

	@Tool
	void documented(Documented value) {
		this.taken.add(value);
	}

	static class Entity {

		@NotNull
		@JsonProperty(access = Access.READ_ONLY)
		public Long id;

		@NotNull
		@JsonIgnore
		public String tenant;

		@NotNull
		@Schema(hidden = true)
		public String owner;

		@NotNull
		private Instant created;

		@NotBlank
		public String name;

		@Override
		public String toString() {
			return this.name + " " + this.id + this.tenant + this.owner + this.created;
		}

	}

	record Draft(@Null Long id, String name) {
	}

	record Member(@NotBlank String name, @NotNull String team) {
	}

	record Team(@JsonIgnoreProperties("team") List<Member> members, @JsonIncludeProperties("name") Member lead) {
	}

	@JsonTypeInfo(use = Id.NAME, property = "kind")
	sealed interface Pet {

	}

	@JsonTypeName("dog")
	record Dog(@NotNull String kind, @NotBlank String name) implements Pet {
	}

	enum State {

		IN_PROGRESS("in-progress"), UNKNOWN("unknown");

		private final String code;

		State(String code) {
			this.code = code;
		}

		@JsonCreator
		static State of(String code) {
			return IN_PROGRESS.code.equals(code) ? IN_PROGRESS : UNKNOWN;
		}

	}

	enum Level {

		LOW(10), HIGH(20);

		private final int weight;

		Level(int weight) {
			this.weight = weight;
		}

		@JsonCreator
		static Level of(int weight) {
			return Stream.of(values()).filter((level) -> level.weight == weight).findFirst().orElseThrow();
		}

	}

	record Job(State state, Level level, Map<State, Integer> counts) {
	}

	record Moment(Instant at) {
	}

	record Day(@JsonFormat(pattern = "dd.MM.yyyy") LocalDate day) {
	}

	record Legacy(Date at, TimeZone zone) {

		@Override
		public String toString() {
			return this.at.toInstant() + " " + this.zone.getID();
		}

	}

	record Stay(LocalDate from, @Nullable LocalDate to) {

		@AssertTrue
		boolean isOrdered() {
			return this.from.isBefore(this.to);
		}

	}

	record Price(int count, BigDecimal amount) {
	}

	sealed interface Payment {

	}

	record Card(String number) implements Payment {
	}

	record Transfer(String iban) implements Payment {
	}

	record Bill(@JsonTypeInfo(use = Id.SIMPLE_NAME, include = As.EXTERNAL_PROPERTY, property = "by") Payment paid) {
	}

	record Basket(Iterable<Rating> ratings, Map.Entry<String, Rating> best) {
	}

	record Sku(@JsonValue @Pattern(regexp = "[A-Z]+") String code) {
		@JsonCreator
		Sku {
		}
	}

	record Shelf(Map<Sku, Integer> counts) {
	}

	record Documented(@Schema(pattern = "yyyy-MM-dd") LocalDate day,
			@Schema(allowableValues = "MONDAY") DayOfWeek weekday, @Schema(allowableValues = "small") Size size,
			@Schema(allowableValues = "on") Map<String, String> switches) {
	}

}
