package dev.geminitools.samples.smoke;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.ClassUtils;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Fails when something that a released manual showed is gone, unless {@code CHANGELOG.md}
 * has its upgrade step. Lines are added to the listing at a release, from
 * {@link ApiListing#main}, and never removed.
 */
class ReleasedApiOn21Tests {

	@Test
	void everyReleasedLineStillHoldsOrHasAnUpgradeStep() throws IOException {
		List<String> released = new ClassPathResource("released-api.txt").getContentAsString(StandardCharsets.UTF_8)
			.lines()
			.toList();
		assertThat(released).hasSizeGreaterThan(300);
		String changelog = Files.readString(Path.of("../../CHANGELOG.md"));
		assertThat(missingOf(released).stream().filter((line) -> !changelog.contains(mentionOf(line))))
			.as("Released, and now gone or changed")
			.isEmpty();
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			property gemini-tools.gone | `gemini-tools.gone` is removed
			dev.geminitools.test.Gate is a class | `Gate` is removed
			dev.geminitools.test.Gate$Inner public void shut(int) | `Gate.Inner.shut` is removed""")
	void upgradeStepNamesTheVeryThingThatIsGone(String line, String mention) {
		assertThat(mentionOf(line)).isEqualTo(mention);
	}

	private static String mentionOf(String line) {
		String[] words = line.split(" ");
		Matcher member = Pattern.compile("(\\w+)\\(").matcher(line);
		String name = words[0].contains(".") ? ClassUtils.getShortName(words[0]) : words[1];
		return "`" + name + (member.find() ? "." + member.group(1) : "") + "` is removed";
	}

	@ParameterizedTest
	@ValueSource(strings = { "property gemini-tools.gone", "flag gone", "dev.geminitools.chat.Gone is a class",
			"dev.geminitools.test.Json is a class", "dev.geminitools.test.Gate is an interface",
			"dev.geminitools.test.Gate is open, and requires []", "dev.geminitools.test.Gate public void shut()",
			"dev.geminitools.test.Gate public boolean open()", "dev.geminitools.test.Gate public static void open()",
			"dev.geminitools.test.Gate public new(int)", "dev.geminitools.test.MockGeminiServer public new()",
			"dev.geminitools.schema.SchemaRule is open, and requires []" })
	void lineThatDoesNotHoldIsReported(String line) throws IOException {
		assertThat(missingOf(List.of("dev.geminitools.test.Gate public void open()", line))).containsExactly(line);
	}

	private static List<String> missingOf(List<String> released) throws IOException {
		Stream<String> types = released.stream().map((line) -> line.substring(0, line.indexOf(' '))).distinct();
		Set<String> current = Stream.concat(ApiListing.settings(), types.flatMap((type) -> ApiListing.type(type, true)))
			.collect(Collectors.toSet());
		return released.stream().filter((line) -> !current.contains(line)).toList();
	}

}
