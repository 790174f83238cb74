package dev.geminitools.tool;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonProperty.Access;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.fasterxml.jackson.annotation.JsonTypeInfo.Id;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/**
 * Java types that tools take, each the only parameter of a tool that has its name.
 */
class ToolTypes {

	@Tool
	String numbers(Numbers value) {
		return "got " + value;
	}

	@Tool
	String times(Times value) {
		return "got " + value;
	}

	@Tool
	String texts(Texts value) {
		return "got " + value;
	}

	@Tool
	String keys(Keys value) {
		return "got " + value;
	}

	@Tool
	String scores(Map<String, List<Integer>> value) {
		return "got " + value;
	}

	@Tool
	String cabin(Cabin value) {
		return "got " + value;
	}

	@Tool
	String level(Level value) {
		return "got " + value;
	}

	@Tool
	String colour(Colour value) {
		return "got " + value;
	}

	@Tool
	String payment(Payment value) {
		return "got " + value;
	}

	@Tool
	String card(Card value) {
		return "got " + value;
	}

	@Tool
	String shape(Shape value) {
		return "got " + value;
	}

	@Tool
	String pair(Pair value) {
		return "got " + value;
	}

	@Tool
	String animal(Animal value) {
		return "got " + value;
	}

	@Tool
	String guess(Guess value) {
		return "got " + value;
	}

	@Tool
	String expression(Expression value) {
		return "got " + value;
	}

	@Tool
	String node(Node value) {
		return "got " + value;
	}

	@Tool
	String forest(List<Node> value) {
		return "got " + value;
	}

	@Tool
	String options(Options value) {
		return "got " + value;
	}

	@Tool
	String annotated(Annotated value) {
		return "got " + value;
	}

	@Tool
	String email(Email value) {
		return "got " + value;
	}

	@Tool
	String box(Box<Cabin> value) {
		return "got " + value;
	}

	@Tool
	String boxes(Box<Cabin>[] value) {
		return "got " + value;
	}

	@Tool
	String folder(Folder value) {
		return "got " + value;
	}

	@Tool
	String owner(Owner value) {
		return "got " + value;
	}

	@Tool
	String flat(Flat value) {
		return "got " + value;
	}

	@Tool
	String birthday(Birthday value) {
		return "got " + value;
	}

	@Tool
	String account(Account value) {
		return "got " + value;
	}

	@Tool
	String two(@ToolParam(description = "The left tree") Node left, Node right, Optional<Cabin> cabin) {
		return "got " + left + right + cabin;
	}

	record Numbers(byte tiny, short small, int whole, Long large, BigInteger huge, float rough, double fine,
			BigDecimal exact, int[] many, byte[] bytes) {
	}

	record Times(LocalDate date, LocalTime time, LocalDateTime local, Instant instant, OffsetDateTime offset,
			ZonedDateTime zoned, Date legacy, OffsetTime offsetTime, ZoneOffset zone, Duration duration, Period period,
			Year year, YearMonth yearMonth, MonthDay monthDay, DayOfWeek day, Month month) {
	}

	record Texts(char letter, char[] letters, String text, UUID id, URI link, Set<String> tags, boolean flag,
			Object anything, JsonNode tree) {
	}

	record Keys(Map<Integer, String> ints, Map<Long, String> longs, Map<Short, String> shorts, Map<Byte, String> bytes,
			Map<Cabin, Integer> cabins, Map<Level, Integer> levels, Map<Colour, Integer> colours,
			Map<UUID, Boolean> ids, Map<LocalDate, String> dates, Map<Character, String> letters,
			Map<Boolean, String> flags, Map<Double, String> decimals, Map<Year, String> years,
			Map<Month, String> months, Map<Duration, String> durations) {
	}

	enum Cabin {

		@JsonProperty("economy-plus")
		PLUS, FIRST

	}

	enum Level {

		LOW, HIGH;

		@JsonValue
		int code() {
			return ordinal() + 10;
		}

	}

	enum Colour {

		RED;

		@Override
		public String toString() {
			return "a warm red";
		}

	}

	@JsonTypeInfo(use = Id.SIMPLE_NAME, property = "kind")
	sealed interface Payment {

	}

	@JsonTypeName("card")
	record Card(String number) implements Payment {
	}

	record Cash() implements Payment {
	}

	sealed interface Credit extends Payment {

	}

	record Voucher(int value) implements Credit {
	}

	@JsonTypeInfo(use = Id.NAME, include = As.WRAPPER_OBJECT)
	@JsonSubTypes({ @JsonSubTypes.Type(value = Circle.class, name = "circle"), @JsonSubTypes.Type(Square.class) })
	interface Shape {

	}

	record Circle(int radius) implements Shape {
	}

	record Square(int side) implements Shape {
	}

	@JsonTypeInfo(use = Id.MINIMAL_CLASS, include = As.WRAPPER_ARRAY)
	sealed interface Pair {

	}

	record Twin(String name) implements Pair {
	}

	@JsonTypeInfo(use = Id.NAME, include = As.EXISTING_PROPERTY, property = "species", visible = true)
	@JsonSubTypes(@JsonSubTypes.Type(value = Dog.class, name = "dog"))
	@JsonTypeName("animal")
	static class Animal {

		public String species;

	}

	static class Dog extends Animal {

		public boolean barks;

	}

	@JsonTypeInfo(use = Id.DEDUCTION)
	sealed interface Guess {

	}

	record ByName(String name) implements Guess {
	}

	record ById(int id) implements Guess {
	}

	@JsonTypeInfo(use = Id.SIMPLE_NAME)
	sealed interface Expression {

	}

	record Literal(int value) implements Expression {
	}

	record Sum(List<Expression> terms, @Nullable Expression carry) implements Expression {
	}

	record Node(String name, List<Node> children) {
	}

	record Options(Optional<Cabin> cabin, OptionalLong limit, List<Optional<String>> notes,
			Optional<List<Integer>> seats, @Nullable Node tree, @ToolParam(required = false) int size) {
	}

	@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
	record Annotated(@Schema(minimum = "1", maximum = "9") int partySize,
			@ToolParam(description = "Where to") String cityName) {
	}

	record Email(@JsonValue String address) {
	}

	record Box<T>(T content) {
	}

	@SuppressWarnings("serial")
	static class Folder extends HashMap<String, Folder> {

	}

	record Owner(@JsonTypeInfo(use = Id.NAME,
			property = "is") @JsonSubTypes(@JsonSubTypes.Type(value = Cat.class, name = "cat")) Pet pet) {
	}

	interface Pet {

	}

	record Cat(int lives) implements Pet {
	}

	record Flat(String title, @JsonUnwrapped Cat cat) {
	}

	record Birthday(@JsonFormat(pattern = "dd.MM.yyyy") LocalDate date) {
	}

	static class Account {

		@JsonProperty(access = Access.READ_ONLY)
		public String id;

		public String name;

	}

}
