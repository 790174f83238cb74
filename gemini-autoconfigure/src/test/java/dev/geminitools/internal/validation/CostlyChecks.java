package dev.geminitools.internal.validation;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import dev.geminitools.schema.GeminiSchemaPostProcessor;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Checks that would take much memory or time without the limits.
 */
public final class CostlyChecks {

	private static final String PAST_MENDING = "top level: does not fit the schema, and is too long to check";

	private CostlyChecks() {
	}

	public static void main(String[] args) {
		String union = join(1000, (i) -> "{properties:{k:{const:" + i + "}}}");
		String wide = join(2000, (i) -> "p" + i + ":1");
		assertThat(check("{items:{anyOf:[" + union + "]}}", "[" + join(1000, (i) -> "{k:999}") + "]")).isEmpty();
		assertThat(check("{items:{anyOf:[" + union + "]}}", "[" + join(1000, (i) -> "{k:'x'}") + "]"))
			.containsExactly(PAST_MENDING);
		assertThat(
				check("{items:{anyOf:[" + union + "]}}", "[" + join(300, (i) -> (i > 0) ? "{k:999}" : "{k:'7'}") + "]"))
			.isEmpty();
		assertThat(check("{items:{oneOf:[" + union + "],unevaluatedProperties:false}}",
				"[" + join(500, (i) -> "{k:9}") + "]"))
			.isEmpty();
		assertThat(check("{anyOf:[" + join(2000, (i) -> "{properties:{p" + i + ":{type:'integer'}}}") + "]}",
				"{" + wide.replace(":1", ":'1'") + "}"))
			.containsExactly(PAST_MENDING);
		assertThat(check("{items:{type:'integer'}}", "[" + join(50_000, (i) -> "'1'") + "]")).isEmpty();
		assertThat(check("{items:{type:'integer'}}", "[" + join(300_000, (i) -> "'x'") + "]"))
			.containsExactly(PAST_MENDING);
		assertThat(
				check("{items:{$ref:'#/$defs/n'},$defs:{n:{minimum:0}}}", "[" + join(500_000, String::valueOf) + "]"))
			.isEmpty();
		assertThat(check("{items:{allOf:[" + join(1000, (i) -> "{minimum:0}") + "]}}",
				"[" + join(30_000, String::valueOf) + "]"))
			.containsExactly("top level: is too long to check");
		assertThat(check("{pattern:'^([a-z]|-| )*$'}", "'" + "a".repeat(1_000_000) + "'")).isEmpty();
		assertThat(check("{allOf:[" + join(500, (i) -> "{pattern:'^a$|(b{900}){4}" + i + "'}") + "]}", "'a'"))
			.isEmpty();
		assertThat(check("{pattern:'^a$|(\\\\Q" + "b".repeat(20_000) + "\\\\E){1000}'}", "'a'")).isEmpty();
		String largest = AbstractValueCheckTests
			.json("{type:'object',properties:{"
					+ join(25_000, (i) -> "property" + i + ":{type:'string',maxLength:9,title:'A property'}") + "}}")
			.toString();
		assertThat(new GeminiSchemaPostProcessor().processToolSchema(largest).json()).hasSizeGreaterThan(1_700_000);
		assertThat(check(largest, "{property1:1}")).containsExactly("/property1: must be a string (got 1)");
	}

	private static List<String> check(String schema, String value) {
		return ValueCheck.forArguments("run", AbstractValueCheckTests.json(schema))
			.check(AbstractValueCheckTests.json(value))
			.violations();
	}

	private static String join(int count, IntFunction<String> part) {
		return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(","));
	}

}
