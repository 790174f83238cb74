package dev.geminitools.autoconfigure;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.SpringFactoriesLoader;

import dev.geminitools.internal.support.UnsupportedLibraryException;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

class VersionCheckTests {

	@ParameterizedTest
	@CsvSource({ "3.5.9,2.0.2,Spring Boot 3.5.9.", "4.2.0,1.1.8,Spring AI 1.1.8.",
			"3.5.9,1.1.8,Spring Boot 3.5.9 and Spring AI 1.1.8." })
	void oldVersionsAreNamedInOneReport(String boot, String springAi, String found) {
		assertThatExceptionOfType(UnsupportedLibraryException.class)
			.isThrownBy(() -> VersionCheck.check(boot, springAi))
			.satisfies((ex) -> assertThat(new UnsupportedLibraryFailureAnalyzer().analyze(ex).getDescription())
				.endsWith("the application has " + found));
	}

	@ParameterizedTest
	@CsvSource({ "4.0.10,2.0.1", "10.0.0,10.0.0", "," })
	void newerAndUnknownVersionsPass(String boot, String springAi) {
		assertThatNoException().isThrownBy(() -> VersionCheck.check(boot, springAi));
	}

	@ParameterizedTest
	@CsvSource({ "com.networknt,json-schema-validator,1.5.9", "com.networknt,json-schema-validator,2.0.1",
			"com.google.genai,google-genai,1.9.0" })
	void oldLibraryIsNamedWithTheRemedy(String group, String artifact, String version, @TempDir Path jar)
			throws IOException {
		Files.writeString(Files.createDirectories(jar.resolve("META-INF/maven/" + group + "/" + artifact))
			.resolve("pom.properties"), "version=" + version);
		try (URLClassLoader old = new URLClassLoader(new URL[] { jar.toUri().toURL() }, null);
				GenericApplicationContext context = new GenericApplicationContext()) {
			assertThatNoException().isThrownBy(() -> new VersionCheck().initialize(context));
			context.setClassLoader(old);
			assertThatExceptionOfType(UnsupportedLibraryException.class)
				.isThrownBy(() -> new VersionCheck().initialize(context))
				.withMessageContainingAll(group + ":" + artifact, "the application has " + version,
						"dependency management");
		}
		assertThat(new ClassPathResource("META-INF/maven/" + group + "/" + artifact + "/pom.properties").exists())
			.isTrue();
	}

	@Test
	void bootFindsItAndSpringAiStatesItsVersion() {
		assertThat(SpringFactoriesLoader.forDefaultResourceLocation().load(ApplicationContextInitializer.class))
			.hasAtLeastOneElementOfType(VersionCheck.class);
		assertThat(ChatModel.class.getPackage().getImplementationVersion()).startsWith("2.");
	}

}
