package dev.geminitools.types;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.Id;
import com.fasterxml.jackson.annotation.JsonTypeName;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.util.Assert;

/**
 * Tools that note the value that they are given, each named after its type.
 */
class Takers {

	final List<Object> taken = new CopyOnWriteArrayList<>();

	Class<?> typeOf(String tool) {
		return Stream.of(getClass().getDeclaredMethods())
			.filter((method) -> method.getName().equals(tool))
			.findFirst()
			.orElseThrow()
			.getParameterTypes()[0];
	}

	@Tool
	void rating(Rating value) {
		this.taken.add(value);
	}

	@Tool
	void shirt(Shirt value) {
		this.taken.add(value);
	}

	@Tool
	void command(Command value) {
		this.taken.add(value);
	}

	@Tool
	void stock(Stock value) {
		this.taken.add(value);
	}

	@Tool
	void product(Product value) {
		this.taken.add(value);
	}

	@Tool
	void due(Due value) {
		this.taken.add(value);
	}

	@Tool
	void departure(Departure value) {
		this.taken.add(value);
	}

	@Tool
	void lamp(Lamp value) {
		this.taken.add(value);
	}

	@Tool
	void point(Point value) {
		this.taken.add(value);
	}

	@Tool
	void verdict(Verdict value) {
		this.taken.add(value);
	}

	@Tool
	void ordered(Ordered value) {
		this.taken.add(value);
	}

	@Tool
	void order(Order value) {
		this.taken.add(value);
	}

	@Tool
	void range(Range value) {
		this.taken.add(value);
	}

	@Tool
	void account(Account value) {
		this.taken.add(value);
	}

	@Tool
	void ticket(Ticket value) {
		this.taken.add(value);
	}

	record Rating(@Min(1) @Max(5) int stars) {
	}

	enum Size {

		@JsonProperty("size.s")
		SMALL

	}

	record Shirt(Size size) {
	}

	@JsonTypeInfo(use = Id.NAME, property = "kind")
	sealed interface Command {

	}

	@JsonTypeName("go")
	record Go(int steps) implements Command {
	}

	@JsonTypeName("stop")
	record Stop() implements Command {
	}

	record Stock(Map<String, Integer> counts, Optional<String> note) {
	}

	record Category(String label) {
	}

	record Product(String name, Category type) {
	}

	record Due(LocalDate day) {
	}

	record Departure(ZonedDateTime at) {
	}

	static class Lamp {

		private String mName;

		@ToolParam(description = "Whether it shines")
		private boolean isOn;

		void setOn(boolean on) {
			this.isOn = on;
		}

		void setName(String name) {
			this.mName = name;
		}

		@Override
		public String toString() {
			return this.mName + " " + this.isOn;
		}

	}

	static class Point {

		private final int doubled;

		@JsonCreator
		Point(@JsonProperty(value = "half", required = true) int half) {
			this.doubled = 2 * half;
		}

		@Override
		public String toString() {
			return "at " + this.doubled;
		}

	}

	record Verdict(String reasoning, @JsonProperty("confidence") int sureness, String answer) {
	}

	@JsonPropertyOrder({ "second", "first" })
	record Ordered(String first, String second) {
	}

	record Line(@JsonProperty("sku_code") @Stocked String sku) {
	}

	record Order(@NotEmpty List<Line> lines, @Valid @Nullable Line gift, List<@NotBlank String> notes) {
	}

	record Range(int from, int to) {
		Range {
			Assert.isTrue(from <= to, "from is after to");
		}
	}

	static class Account {

		private final String owner;

		@JsonCreator
		Account(@JsonProperty("owner") @NotBlank String owner) {
			this.owner = owner;
		}

		@Override
		public String toString() {
			return "of " + this.owner;
		}

	}

	record Ticket(UUID id, @Nullable LocalDate closed) {
	}

	@Retention(RetentionPolicy.RUNTIME)
	@Constraint(validatedBy = StockedValidator.class)
	@Target({ ElementType.FIELD, ElementType.PARAMETER, ElementType.TYPE_USE })
	@interface Stocked {

		String message() default "is not in stock";

		Class<?>[] groups() default {};

		Class<? extends Payload>[] payload() default {};

	}

	record Warehouse(Set<String> skus) {
	}

	// It needs a bean, so only the application's validator can make it.
	record StockedValidator(Warehouse warehouse) implements ConstraintValidator<Stocked, String> {

		@Override
		public boolean isValid(String sku, ConstraintValidatorContext context) {
			return this.warehouse.skus().contains(sku);
		}

	}

}
