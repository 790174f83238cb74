package dev.geminitools.samples.smoke;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

	private static final Pattern BLOCK = Pattern.compile("```(\\w*)\n(.*?)```", Pattern.DOTALL);

	private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#\\s]*)(?:#([^)\\s]*))?\\)");

	private static final Pattern HEADING = Pattern.compile("^#+ (.*)$", Pattern.MULTILINE);

	private static List<Path> files(String folder, String suffix) throws IOException {
		try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
			return files.filter((path) -> path.toString().endsWith(suffix) && !path.toString().contains("target"))
				.toList();
		}
	}

	private static List<String> snippetsNotIn(List<Path> sources, List<Path> pages, String language)
			throws IOException {
		StringBuilder code = new StringBuilder();
		for (Path source : sources) {
			code.append(StringUtils.trimAllWhitespace(Files.readString(source)));
		}
		List<String> missing = new ArrayList<>();
		int found = 0;
		for (Path page : pages) {
			for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
				if (block.group(1).equals(language)) {
					found++;
					if (code.indexOf(StringUtils.trimAllWhitespace(block.group(2))) < 0) {
						missing.add(ROOT.relativize(page) + ":\n" + block.group(2));
					}
				}
			}
		}
		assertThat(found).as("the %s blocks", language).isPositive();
		return missing;
	}

	private static String proseOf(Path page) throws IOException {
		return BLOCK.matcher(Files.readString(page)).replaceAll("");
	}

	// As GitHub makes them.
	private static List<String> anchorsOf(Path page) throws IOException {
		return HEADING.matcher(proseOf(page))
			.results()
			.map((heading) -> heading.group(1)
				.toLowerCase(Locale.ROOT)
				.replaceAll("[^\\p{L}\\d_ -]", "")
				.replace(' ', '-'))
			.toList();
	}

	@Test
	void everyJavaSnippetIsCompiledCode() throws IOException {
		assertThat(snippetsNotIn(files("", ".java"), files("", ".md"), "java")).isEmpty();
	}

	@ParameterizedTest
	@CsvSource({ "xml,pom.xml", "html,.html", "sql,.sql" })
	void recipesQuoteTheFilesOfTheirModule(String language, String suffix) throws IOException {
		assertThat(snippetsNotIn(files("samples/recipes", suffix), files("docs/recipes", ".md"), language)).isEmpty();
	}

	@Test
	void everyRelativeLinkAndAnchorResolves() throws IOException {
		List<String> broken = new ArrayList<>();
		int links = 0;
		for (Path page : files("", ".md")) {
			for (MatchResult link : LINK.matcher(proseOf(page).replaceAll("`[^`\n]*`", "")).results().toList()) {
				links++;
				Path file = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
				String anchor = link.group(2);
				if (!Files.exists(file) || (anchor != null && !anchorsOf(file).contains(anchor))) {
					broken.add(ROOT.relativize(page) + " " + link.group().substring(1));
				}
			}
		}
		assertThat(links).isPositive();
		assertThat(broken).isEmpty();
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
