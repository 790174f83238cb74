package dev.geminitools.test;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * The values in a request that may differ from run to run.
 *
 * @param paths patterns for the paths of whole values
 * @param text patterns for parts of strings
 */
record VolatileValues(List<Pattern> paths, List<Pattern> text) {

	static final VolatileValues NONE = new VolatileValues(List.of(), List.of());

	private static final String MASK = "[volatile]";

	private static final Pattern STEP = Pattern.compile("(\\.\\.?)([^.\\[\\]]+)|\\[(\\d+|\\*)]");

	VolatileValues andPaths(String... paths) {
		return new VolatileValues(
				Stream.concat(this.paths.stream(), Stream.of(paths).map(VolatileValues::compile)).toList(), this.text);
	}

	VolatileValues andText(String... patterns) {
		return new VolatileValues(this.paths,
				Stream.concat(this.text.stream(), Stream.of(patterns).map(Pattern::compile)).toList());
	}

	JsonNode mask(JsonNode request) {
		return Json.rewrite(request, (path, value) -> {
			if (this.paths.stream().anyMatch((pattern) -> pattern.matcher(path).matches())) {
				return StringNode.valueOf(MASK);
			}
			return value.isString() ? StringNode.valueOf(mask(value.stringValue())) : value;
		});
	}

	private String mask(String value) {
		for (Pattern pattern : this.text) {
			// The pattern is applied only between existing masks, so that masking twice
			// changes nothing.
			value = Stream.of(value.split(Pattern.quote(MASK), -1))
				.map((piece) -> pattern.matcher(piece).replaceAll((match) -> match.group().isEmpty() ? "" : MASK))
				.collect(Collectors.joining(MASK));
		}
		return value;
	}

	private static Pattern compile(String path) {
		Assert.isTrue(path.matches("\\$(" + STEP.pattern() + ")*"), () -> "A volatile path looks like "
				+ "$.contents[0].parts[*].text or $..shippedAt, not '" + path + "'");
		StringBuilder pattern = new StringBuilder("\\$");
		STEP.matcher(path).results().forEach((step) -> {
			if (step.group(3) != null) {
				pattern.append("\\[").append(step.group(3).replace("*", "\\d+")).append(']');
			}
			else {
				pattern.append(step.group(1).equals("..") ? ".*\\." : "\\.")
					.append(step.group(2).equals("*") ? "[^.\\[]+" : Pattern.quote(step.group(2)));
			}
		});
		return Pattern.compile(pattern.toString(), Pattern.DOTALL);
	}

}
