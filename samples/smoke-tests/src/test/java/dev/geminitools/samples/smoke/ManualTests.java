package dev.geminitools.samples.smoke;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.capability.Capability;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Keeps the manual in step with the code.
 */
class ManualTests {

	private static final Path ROOT = Path.of("../..");

	private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

	private static String read(String suffix) throws IOException {
		StringBuilder text = new StringBuilder();
		try (Stream<Path> files = Files.walk(ROOT)) {
			for (Path file : files
				.filter((path) -> path.toString().endsWith(suffix) && !path.toString().contains("target"))
				.toList()) {
				text.append(Files.readString(file));
			}
		}
		return text.toString();
	}

	@Test
	void everyJavaSnippetIsCompiledCode() throws IOException {
		String sources = StringUtils.trimAllWhitespace(read(".java"));
		assertThat(JAVA_BLOCK.matcher(read(".md")).results().map((block) -> block.group(1))).isNotEmpty()
			.allMatch((snippet) -> sources.contains(StringUtils.trimAllWhitespace(snippet)));
	}

	@Test
	void everyPropertyAndFlagIsListed() throws IOException {
		JsonNode metadata = JsonMapper.shared()
			.readTree(ROOT.resolve("gemini-autoconfigure/target/classes/META-INF/spring-configuration-metadata.json"));
		assertThat(Files.readString(ROOT.resolve("docs/properties.md"))).contains(metadata.get("properties")
			.valueStream()
			.map((property) -> property.get("name").asString())
			.filter((name) -> name.startsWith("gemini-tools."))
			.map((name) -> "`" + name.replace("gemini-tools.", "") + "`")
			.toList());
		assertThat(Files.readString(ROOT.resolve("docs/models.md")))
			.contains(Stream.of(Capability.values()).map((flag) -> "`" + flag.propertyName() + "`").toList());
	}

}
