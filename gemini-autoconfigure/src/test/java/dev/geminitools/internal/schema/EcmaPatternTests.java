package dev.geminitools.internal.schema;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class EcmaPatternTests {

	static Stream<Arguments> patterns() {
		return Stream.of(Arguments.of("^[\\u0000-\\uFFFF]$", "\uffff", "😀"),
				Arguments.of("^\\uD83D\\uDE00{2}$", "😀😀", "😀"), Arguments.of("^[\\u{1F600}-\\u{1F64F}]$", "😁", "u"),
				Arguments.of("^\\\\u0041$", "\\u0041", "A"),
				Arguments.of("^\\s+$", "\u00a0\ufeff\u000b\u2003", "\u0085"), Arguments.of("^\\S$", "\u200b", "\u3000"),
				Arguments.of("^[\\S]$", "😀", "\u00a0"), Arguments.of("^[^\\S\\n]$", "\u00a0", "\n"),
				Arguments.of("^[\\s\\S]$", "\n", ""), Arguments.of("^[\\s-x]$", "-", "a"),
				Arguments.of("^[\\w-.]+$", "a-.", "/"), Arguments.of("^.$", "😀", "\r"),
				Arguments.of("^.$", "\u0085", "\u2028"), Arguments.of("^a$", "a", "a\n"),
				Arguments.of("^[$.]$", "$", "z"), Arguments.of("^[^]$", "\n", ""), Arguments.of("^(a|[])$", "a", "]"),
				Arguments.of("^[[&&a]$", "&", "b"), Arguments.of("^[\\b]\\cj\\0\\v$", "\b\n\0\u000b", "\b\n\0\n"),
				Arguments.of("^\\d\\w$", "1_", "١é"), Arguments.of("^\\p{Letter}\\P{L}$", "é1", "1é"),
				Arguments.of("^\\p{Script=Greek}$", "α", "a"), Arguments.of("^(?<year>\\d{4})\\/$", "2024/", "24/"),
				Arguments.of("^(a|b)\\1$", "bb", "ab"), Arguments.of("^\\Qa.$\\E$", "a.$", "ab$"),
				Arguments.of("(?i)^oslo$", "OSLO", "Rome"), Arguments.of("(?s)^a.b$", "a\nb", "ab"),
				Arguments.of("^\\d{,3}$", "123", "1234"),
				Arguments.of("^.{0,5000}$", "a".repeat(5000), "a".repeat(5001)),
				Arguments.of("^((a{1000}){1000}){1000}$|^b$", "b", "a"),
				Arguments.of("^a{0,1000}$", "a".repeat(1000), "a".repeat(1001)));
	}

	@ParameterizedTest
	@MethodSource("patterns")
	void bothEnginesReadAPatternAsEcmaScriptDoes(String pattern, String matching, String other) {
		// An empty lookahead changes nothing but the engine.
		for (String source : List.of(pattern, pattern + "(?=)")) {
			assertThat(EcmaPattern.isUsable(source)).as(source).isTrue();
			assertThat(EcmaPattern.of(source).matches(matching)).as(source).isTrue();
			assertThat(EcmaPattern.of(source).matches(other)).as(source).isFalse();
		}
	}

	@ParameterizedTest
	@Timeout(value = 30, threadMode = ThreadMode.SEPARATE_THREAD)
	@CsvSource(delimiter = ' ', textBlock = """
			(?i)^[\\s\\S]+$ a\u1c80 ''
			(?is)^é[\\S]$ É\u1c80 é
			(?i)^[\\u0080-\\uFFFF]$ \u1c84 1
			(?i)^[^!-\\x{2000}]$ \u4e00 A
			(?i)^[--\u4e00]$ \u1c88 !
			(?i)^\u1c80$ \u1c80 a
			(?i)^\\Q\u1c81\\E$ \u1c81 a
			^a(?i)\\u1C88$ a\u1c88 A\u1c88
			(?Ui)^[\\S]$ a ab
			(?i)^\\p{L}\\W[^a]$ a\u1c80\u1c80 a\u1c80A
			(?i)^\u0436$ \u0416 \u1c80
			""")
	void ignoringCaseHasAVerdictWhateverLettersThePatternSpans(String pattern, String matching, String other) {
		assertThat(EcmaPattern.of(pattern).matches(matching)).isTrue();
		assertThat(EcmaPattern.of(pattern).matches(other)).isFalse();
	}

	@Test
	void spacesAndTheirComplementShareNoCharacterAndMissNone() {
		EcmaPattern space = EcmaPattern.of("[\\s]");
		EcmaPattern other = EcmaPattern.of("[\\S]");
		assertThat(IntStream.rangeClosed(0, 0x10000)
			.mapToObj(Character::toString)
			.filter((text) -> space.matches(text) == other.matches(text))).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(strings = { "^{a}$", "^(?P<first_name>{a})$" })
	void patternThatOnlyRe2ReadsIsUsed(String pattern) {
		assertThat(EcmaPattern.isUsable(pattern)).isTrue();
		assertThat(EcmaPattern.of(pattern).matches("{a}")).isTrue();
		assertThat(EcmaPattern.of(pattern).matches("a")).isFalse();
	}

	@ParameterizedTest
	@ValueSource(strings = { "(", "[a", "a)", "*", "\\", "[z-a]", "a{2,1}", "\\u{110000}" })
	void invalidPatternIsUnusable(String pattern) {
		assertThat(EcmaPattern.isUsable(pattern)).isFalse();
	}

	@ParameterizedTest
	@ValueSource(strings = { "^(\\u0061|\\s|[^\\S]|\\p{Lu})*$", "^(?:[a-z]{1,63}\\.?)+$", "^(a*)*(?<end>b?)$",
			"^(a|\\(?b)*$", "(?i)^(A|-)*$", "(?i)^([A\\u4e00-\\u9fa5]|\\s\\S.)*$" })
	void patternWithoutLookaroundHasAVerdictOnLongText(String pattern) {
		assertThat(EcmaPattern.of(pattern).matches("a".repeat(30_000))).isTrue();
		assertThat(EcmaPattern.of(pattern).matches("a".repeat(30_000) + "!")).isFalse();
	}

	@ParameterizedTest
	@ValueSource(strings = { "^(?=a)(a|bc)*$", "(?<!b)a*c" })
	void backtrackingThatRunsOutOfStackOrReadsGivesNoVerdict(String pattern) {
		assertThatExceptionOfType(EcmaPattern.TooCostlyException.class)
			.isThrownBy(() -> EcmaPattern.of(pattern).matches("a".repeat(200_000)));
	}

}
