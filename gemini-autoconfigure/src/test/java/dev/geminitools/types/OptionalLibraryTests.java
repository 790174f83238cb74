package dev.geminitools.types;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;

import dev.geminitools.internal.callback.JavaToolDefinition;
import dev.geminitools.tool.GeminiToolCallbacks;

import static org.assertj.core.api.Assertions.assertThat;

class OptionalLibraryTests {

	@ParameterizedTest
	@ValueSource(strings = { "hibernate-validator", "hibernate-validator|jakarta.validation|kotlin" })
	void withoutAValidatorConstraintsMeanNothing(String missing) throws Exception {
		assertThat(probeWithout(missing)).contains("\"maximum\":2147483647").endsWith("[] \"Rated 99\"");
	}

	@Test
	void validatorNeedsNoExpressionLanguage() throws Exception {
		assertThat(probeWithout("tomcat-embed-el")).contains("\"maximum\":5",
				"/stars: must be less than or equal to 5");
	}

	private static String probeWithout(String jars) throws Exception {
		List<URL> urls = new ArrayList<>();
		for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
			File file = new File(entry);
			if (!file.getName().matches("(" + jars + ").*")) {
				urls.add(file.toURI().toURL());
			}
		}
		ClassLoader original = Thread.currentThread().getContextClassLoader();
		try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new),
				ClassLoader.getPlatformClassLoader())) {
			Thread.currentThread().setContextClassLoader(loader);
			return loader.loadClass(Probe.class.getName()).getConstructor().newInstance().toString();
		}
		finally {
			Thread.currentThread().setContextClassLoader(original);
		}
	}

	public record Review(@NotBlank String text) {
	}

	public static class Probe {

		@Tool
		String rate(@Max(5) int stars, Review review) {
			return "Rated " + stars;
		}

		@Override
		public String toString() {
			String input = "{\"stars\":99,\"review\":{\"text\":\"\"}}";
			ToolCallback tool = GeminiToolCallbacks.from(this)[0];
			JavaToolDefinition definition = (JavaToolDefinition) tool.getToolDefinition();
			List<String> violations = definition.violations(input);
			return definition.inputSchema() + " " + violations + (violations.isEmpty() ? " " + tool.call(input) : "");
		}

	}

}
