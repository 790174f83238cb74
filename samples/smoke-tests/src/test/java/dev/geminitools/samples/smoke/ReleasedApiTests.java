package dev.geminitools.samples.smoke;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Fails when something that was released is gone. Lines are added to the listing at a
 * release, from {@link ApiListing#main}, and never removed.
 */
class ReleasedApiTests {

	@Test
	void everyReleasedLineStillHolds() throws IOException {
		List<String> released = new ClassPathResource("released-api.txt").getContentAsString(StandardCharsets.UTF_8)
			.lines()
			.toList();
		assertThat(released).hasSizeGreaterThan(300);
		assertThat(missingOf(released)).as("Released, and now gone or changed").isEmpty();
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
