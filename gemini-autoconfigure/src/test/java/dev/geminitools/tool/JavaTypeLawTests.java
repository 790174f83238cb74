package dev.geminitools.tool;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.binding.JavaValues;
import dev.geminitools.schema.GeminiSchemaPostProcessor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

/**
 * A value that fits the sent schema binds with nothing dropped, or the model is told why
 * not; and what the type serializes to fits the schema.
 */
class JavaTypeLawTests {

	private static final JsonMapper WRITER = JsonMapper.builder()
		.disable(EnumFeature.WRITE_ENUMS_USING_TO_STRING)
		.disable(DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS)
		.build();

	private static final GeminiSchemaPostProcessor POST_PROCESSOR = new GeminiSchemaPostProcessor();

	// An account has a property that is only written, and the rest are no whole values.
	private static final Set<Class<?>> LEFT_OUT = Set.of(ToolTypes.Account.class, ToolTypes.Pet.class,
			ToolTypes.Folder.class, JacksonTypes.MoneyReader.class, JacksonTypes.Words.class,
			JacksonTypes.Sentence.class, JacksonTypes.Child.class);

	// Random text is hardly ever one of these.
	private static final Map<Class<?>, String> SAMPLES = Map.of(ToolTypes.Birthday.class, "{\"date\":\"31.01.2030\"}",
			JacksonTypes.Formatted.class,
			"{\"id\":\"7\",\"days\":[\"31.01.2030\"],\"at\":1900000000,\"price\":\"5c\",\"words\":\"a b\"}",
			JacksonTypes.Checked.class, "{\"stars\":1,\"title\":\"t\",\"day\":\"1999-01-01\",\"tags\":[\"a\"]}");

	// Written in other units, it has more digits than its pattern allows.
	private static final Pattern LONGEST_AMOUNT = Pattern.compile("9{7}\\d*[HW]");

	static Stream<Class<?>> types() {
		return Stream.of(ToolTypes.class, JacksonTypes.class)
			.flatMap((holder) -> Stream.of(holder.getDeclaredClasses()))
			.filter((type) -> !LEFT_OUT.contains(type));
	}

	@ParameterizedTest
	@MethodSource("types")
	void whatIsShownIsWhatIsBoundAndWritten(Class<?> type) {
		AnswerConverter<?> answer = new AnswerConverter<>(type, JavaTypes.standalone(type));
		JsonNode sent = JavaValues.parse(POST_PROCESSOR.processOutputSchema(answer.getJsonSchema()).json());
		Predicate<JsonNode> fits = ToolBeans.allowedBy(sent.toString());
		List<JsonNode> values = Stream
			.concat(Stream.ofNullable(SAMPLES.get(type)).map(JavaValues::parse),
					IntStream.range(0, 60).mapToObj((seed) -> new AllowedValues(sent, new Random(seed)).next()))
			.filter(fits)
			.filter((value) -> !LONGEST_AMOUNT.matcher(value.toString()).find())
			.filter((value) -> answer.answerType().violations(value).isEmpty())
			.toList();
		assertThat(values).as("values of %s that bind", sent).isNotEmpty();
		for (JsonNode value : values) {
			JsonNode written = JavaValues.parse(WRITER.writeValueAsString(answer.convert(value.toString())));
			assertThat(fits.test(written)).as("%s fits %s", written, sent).isTrue();
			assertKept(value, written, "in " + value + ", written as " + written);
		}
	}

	// A scalar may be spelled anew, as a date is, but none may vanish.
	private static void assertKept(JsonNode given, JsonNode written, String place) {
		assertThat(written.isMissingNode() || written.isNull()).as("%s is lost %s", given, place)
			.isEqualTo(given.isNull());
		if (given.isBoolean()) {
			assertThat(written).as(place).isEqualTo(given);
		}
		if (given.isNumber() && written.isNumber()) {
			assertThat(written.decimalValue().floatValue()).as(place)
				.isCloseTo(given.decimalValue().floatValue(), withinPercentage(0.001));
		}
		if (given.isObject()) {
			assertThat(written.size()).as(place).isGreaterThanOrEqualTo(given.size());
			given.forEachEntry((name, member) -> {
				if (written.has(name) || name.matches("[a-z_A-Z]{2,}")) {
					assertKept(member, written.path(name), place);
				}
			});
		}
		if (given.isArray() && written.isArray() && given.size() == written.size()) {
			IntStream.range(0, given.size())
				.forEach((index) -> assertKept(given.get(index), written.get(index), place));
		}
	}

}
