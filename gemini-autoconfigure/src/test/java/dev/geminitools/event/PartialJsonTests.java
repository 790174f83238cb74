package dev.geminitools.event;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;

import static org.assertj.core.api.Assertions.assertThat;

class PartialJsonTests {

	private static final List<String> STRING_PIECES = List.of("a", " ", "é", "語", "😀", "\\\"", "\\\\", "\\n", "\\/",
			"\\u00e9", "\\ud83d\\ude00", "{", "]", ",", ":", "u");

	private static final List<String> SCALARS = List.of("0", "-0", "-12", "12345678901", "123456789012345678901234",
			"1.50", "-0.5e-3", "0.0", "2E+10", "0e1", "true", "false", "null");

	private static String string(Random random) {
		return random.ints(random.nextInt(5), 0, STRING_PIECES.size())
			.mapToObj(STRING_PIECES::get)
			.collect(Collectors.joining("", "\"", "\""));
	}

	private static String value(Random random, int depth) {
		String space = random.nextBoolean() ? "" : " \n";
		return switch ((depth > 0) ? random.nextInt((depth < 4) ? 4 : 2) : List.of(1, 2, 3, 3).get(random.nextInt(4))) {
			case 0 -> SCALARS.get(random.nextInt(SCALARS.size()));
			case 1 -> string(random);
			case 2 -> IntStream.range(0, random.nextInt(4))
				.mapToObj((index) -> value(random, depth + 1))
				.collect(Collectors.joining("," + space, "[" + space, space + "]"));
			default -> IntStream.range(0, random.nextInt(4))
				.mapToObj((index) -> "\"" + index + string(random).substring(1) + space + ":" + space
						+ value(random, depth + 1))
				.collect(Collectors.joining("," + space, "{" + space, space + "}"));
		};
	}

	// Only the last member at each level may be unfinished.
	private static boolean leadsTo(JsonNode part, JsonNode whole) {
		if (part.isString() && whole.isString()) {
			return whole.stringValue().startsWith(part.stringValue())
					&& StandardCharsets.UTF_8.newEncoder().canEncode(part.stringValue());
		}
		if (!part.isContainer() || part.getNodeType() != whole.getNodeType() || part.size() > whole.size()) {
			return part.equals(whole);
		}
		List<JsonNode> parts = List.copyOf(part.values());
		List<JsonNode> wholes = List.copyOf(whole.values());
		int last = parts.size() - 1;
		return last < 0 || (parts.subList(0, last).equals(wholes.subList(0, last))
				&& leadsTo(parts.get(last), wholes.get(last)) && Collections
					.indexOfSubList(List.copyOf(whole.propertyNames()), List.copyOf(part.propertyNames())) == 0);
	}

	@Test
	void validJsonCutAtEveryPositionLeadsToTheWholeValue() {
		Random random = new Random(15);
		for (int sample = 0; sample < 300; sample++) {
			String text = value(random, 0);
			JsonNode whole = Json.MAPPER.readTree(text);
			PartialJson byCharacter = new PartialJson();
			JsonNode earlier = null;
			for (int cut = 1; cut <= text.length(); cut++) {
				PartialJson byHalves = new PartialJson();
				byHalves.add(text.substring(0, cut));
				byCharacter.add(text.substring(cut - 1, cut));
				JsonNode part = byHalves.snapshot();
				assertThat(leadsTo(part, whole) && (earlier == null || leadsTo(earlier, part)))
					.as("%s for %s", part, text.substring(0, cut))
					.isTrue();
				assertThat(byCharacter.snapshot()).as(text.substring(0, cut)).isEqualTo(part);
				byHalves.add(text.substring(cut));
				assertThat(byHalves.snapshot()).as("%s cut at %d", text, cut).isEqualTo(whole);
				earlier = part;
			}
			assertThat(byCharacter.hasEnded()).isTrue();
		}
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			{'a':'Os            | {'a':'Os'}
			{'a':['x','         | {'a':['x','']}
			{'a':[1,2           | {'a':[1]}
			{'a':{'b':tr        | {'a':{}}
			{'a':1,'na          | {'a':1}
			{'a':'x\\ud83d\\ud | {'a':'x'}
			{'a':1,oops,'b':'x  | {'a':1}
			""")
	void whatIsOpenIsClosed(String text, String shown) {
		PartialJson json = new PartialJson();
		json.add(AbstractGeminiTests.text(text));
		assertThat(json.snapshot()).isEqualTo(AbstractGeminiTests.json(shown));
	}

	@ParameterizedTest
	@ValueSource(strings = { "x", "a\",\"" })
	void allPartialAnswersOfAMegabyteTogetherAreAFixedMultipleOfIt(String filler) {
		String text = "[\"" + filler.repeat((1 << 20) / filler.length()) + "\"]";
		Draft draft = new Draft();
		List<Integer> sizes = new ArrayList<>();
		for (int start = 0; start < text.length(); start += 20) {
			draft.add(text.substring(start, Math.min(start + 20, text.length())))
				.forEach((event) -> sizes.add(((GeminiEvent.PartialAnswer) event).value().toString().length()));
		}
		assertThat(sizes).hasSizeBetween(200, 400).endsWith(text.length());
		assertThat(sizes.stream().mapToLong(Integer::longValue).sum()).isLessThan(20L * text.length());
	}

}
