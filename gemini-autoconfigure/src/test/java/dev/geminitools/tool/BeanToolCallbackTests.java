package dev.geminitools.tool;

import java.io.IOException;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.ai.tool.execution.DefaultToolExecutionExceptionProcessor;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Description;

import dev.geminitools.error.ToolSelectionException;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

class BeanToolCallbackTests {

	private final GeminiToolCallbackResolver resolver = ToolBeans.resolver(Tools.class);

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			textBlock = """
					price    | {"amount":12345678901234567890.123456789010} | {"amount":12345678901234567890.123456789010,"note":null}
					echo     | {"amount":0.10000000000000000001}            | {"amount":0.10000000000000000001,"note":null}
					untyped  | {"value":{"a":null,"b":1.10}}                | {"a":null,"b":1.10}
					untyped  | {"value":"{\\"a\\": 1"}                      | "{\\"a\\": 1"
					optional | {}                                           | "Optional.empty OptionalInt.empty 0 null"
					optional | {"text":null,"count":null}                   | "Optional.empty OptionalInt.empty 0 null"
					optional | {"text":"","size":2,"count":3.0,"note":""}   | "Optional[] OptionalInt[2] 3 "
					paged    | {"page":{}}                                  | "Page[cursor=Optional.empty, size=0]"
					arrival  | {"time":"2030-01-31T09:30:00+09:00"}         | "at 2030-01-31T09:30+09:00"
					first    | {"items":[{"amount":1.50}]}                  | {"amount":1.50,"note":null}
					sum      | [1, 2]                                       | 3
					now      | {}                                           | "noon"
					log      | "hello"                                      | "Done"
					""")
	void bindsArgumentsAndWritesResultsWithoutLoss(String tool, String arguments, String result) {
		assertThat(tool(tool).call(arguments)).isEqualTo(result);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			price    | {}                             | The argument 'amount' is required
			price    | {"amount":null}                | The argument 'amount' is required
			price    | [1]                            | must be a JSON object
			price    | {"amount":1} and more          | not JSON
			optional | {"count":2.5}                  | try again: /count:
			paged    | {"page":{"size":2.5}}          | try again: /page/size:
			optional | {"count":3000000000}           | try again: /count:
			first    | {"items":[{"amount":"many"}]}  | try again: /items/0/amount:
			sum      | [1, "two"]                     | try again: /1:
			sum      | [1, 2.5]                       | try again: /1:
			""")
	void argumentsThatCannotBeBoundAreExplainedToTheModel(String tool, String arguments, String message) {
		assertThat(textForTheModel(tool(tool), arguments)).contains(message);
	}

	@ParameterizedTest
	@MethodSource
	void whateverAToolThrowsIsToldToTheModel(Throwable failure, String message) {
		ToolCallback tool = ToolBeans
			.resolver((context) -> context.registerBean(Failing.class, () -> new Failing(failure)))
			.select("fail")[0];
		assertThat(textForTheModel(tool, "{}")).contains(message);
	}

	static Stream<Object[]> whateverAToolThrowsIsToldToTheModel() {
		return Stream.of(new Object[] { new IllegalStateException("No seats"), "No seats" },
				new Object[] { new NullPointerException(), "NullPointerException" },
				new Object[] { new IOException("Disk full"), "Disk full" },
				new Object[] { new IOException(), "IOException" }, new Object[] { new AssertionError("Odd"), "Odd" },
				new Object[] { new StackOverflowError(), "StackOverflowError" },
				new Object[] { new Throwable("Bare"), "Bare" });
	}

	@Test
	void failureOfAFunctionIsToldToTheModelUnlessTheApplicationWantsItThrown() {
		assertThat(textForTheModel(tool("broken"), "{}")).isEqualTo("No clock");
		ToolExecutionException failure = catchThrowableOfType(ToolExecutionException.class,
				() -> tool("broken").call("{}"));
		assertThatExceptionOfType(UnsupportedOperationException.class).isThrownBy(
				() -> new DefaultToolExecutionExceptionProcessor(false, List.of(UnsupportedOperationException.class))
					.process(failure));
	}

	@Test
	void toolContextIsPassedAndNotDescribed() {
		ToolContext context = new ToolContext(Map.of("tenant", "acme"));
		assertThat(tool("tenant").getToolDefinition().inputSchema()).doesNotContain("context");
		assertThat(tool("tenant").call("{}", context)).isEqualTo("\"acme\"");
		assertThat(tool("greet").call("\"Hello\"", context)).isEqualTo("\"Hello acme\"");
		assertThat(tool("greet").call("\"Hello\"")).isEqualTo("\"Hello null\"");
	}

	@Test
	void returnDirectAndResultConverterApply() {
		assertThat(tool("direct").getToolMetadata().returnDirect()).isTrue();
		assertThat(tool("direct").call("{}")).isEqualTo("<7>");
		assertThat(tool("price").getToolMetadata().returnDirect()).isFalse();
	}

	@ParameterizedTest
	@CsvSource({ "twoInputs, not a ToolContext", "raw, with its type arguments" })
	void functionThatCannotBeAToolSaysWhy(String name, String message) {
		assertThatExceptionOfType(ToolSelectionException.class).isThrownBy(() -> tool(name))
			.withMessageContaining(message);
	}

	private ToolCallback tool(String name) {
		return this.resolver.select(name)[0];
	}

	private static String textForTheModel(ToolCallback tool, String arguments) {
		return DefaultToolExecutionExceptionProcessor.builder()
			.build()
			.process(catchThrowableOfType(ToolExecutionException.class, () -> tool.call(arguments)));
	}

	record Price(BigDecimal amount, @Nullable String note) {
	}

	record Page(Optional<String> cursor, @ToolParam(required = false) int size) {
	}

	record Failing(Throwable failure) {

		@Tool
		void fail() throws Throwable {
			throw this.failure;
		}

	}

	public static class Brackets implements ToolCallResultConverter {

		@Override
		public String convert(@Nullable Object result, @Nullable Type returnType) {
			return "<" + result + ">";
		}

	}

	static class Base<T> {

		@Tool
		T first(List<T> items) {
			return items.get(0);
		}

	}

	static class Tools extends Base<Price> {

		@Tool
		static Price price(BigDecimal amount) {
			return new Price(amount, null);
		}

		@Tool
		Object untyped(Object value) {
			return value;
		}

		@Tool
		String optional(Optional<String> text, OptionalInt size, @ToolParam(required = false) int count,
				@Nullable String note) {
			return text + " " + size + " " + count + " " + note;
		}

		@Tool
		String paged(Page page) {
			return page.toString();
		}

		@Tool
		String arrival(OffsetDateTime time) {
			return "at " + time;
		}

		@Tool
		Object tenant(ToolContext context) {
			return context.getContext().get("tenant");
		}

		@Tool(returnDirect = true, resultConverter = Brackets.class)
		int direct() {
			return 7;
		}

		@Bean
		@Description("Echoes")
		Function<Price, Price> echo() {
			return Function.identity();
		}

		@Bean
		@Description("Adds")
		Function<List<Integer>, Integer> sum() {
			return (numbers) -> numbers.stream().reduce(0, Integer::sum);
		}

		@Bean
		@Description("Tells the time")
		Supplier<String> now() {
			return () -> "noon";
		}

		@Bean
		@Description("Fails")
		Supplier<String> broken() {
			return () -> {
				throw new UnsupportedOperationException("No clock");
			};
		}

		@Bean
		@Description("Logs")
		Consumer<String> log() {
			return (line) -> assertThat(line).isEqualTo("hello");
		}

		@Bean
		@Description("Greets")
		BiFunction<String, ToolContext, String> greet() {
			return (greeting, context) -> greeting + " " + context.getContext().get("tenant");
		}

		@Bean
		@Description("Joins")
		BiFunction<String, String, String> twoInputs() {
			return String::concat;
		}

		@Bean
		@Description("Hides its types")
		Object raw() {
			return Function.identity();
		}

	}

}
