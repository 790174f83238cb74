package dev.geminitools.autoconfigure;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor.Version;
import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.io.support.PropertiesLoaderUtils;

import dev.geminitools.internal.support.UnsupportedLibraryException;

/**
 * Stops an application whose Boot, Spring AI, SDK or schema validator is too old, with
 * one message, before it fails on a missing class. It uses only what those versions have.
 */
class VersionCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {

	@Override
	public void initialize(ConfigurableApplicationContext context) {
		if (Binder.get(context.getEnvironment()).bind("gemini-tools.enabled", Boolean.class).orElse(true)) {
			check(SpringBootVersion.getVersion(), ChatModel.class.getPackage().getImplementationVersion());
			checkLibrary("com.google.genai", "google-genai", "1.80.0", context);
			// WireMock 3 as a test dependency brings json-schema-validator 1.5, which
			// Maven can then choose for production too.
			checkLibrary("com.networknt", "json-schema-validator", "3.0.1", context);
		}
	}

	private static void checkLibrary(String group, String artifact, String least, ResourceLoader resources) {
		String version = versionIn(
				resources.getResource("classpath:META-INF/maven/" + group + "/" + artifact + "/pom.properties"));
		if (version != null && Version.parse(version).compareTo(Version.parse(least)) < 0) {
			throw new UnsupportedLibraryException(
					"gemini-starter needs " + group + ":" + artifact + " " + least
							+ " or newer, but the application has " + version + ".",
					"Another dependency, possibly one for tests, or a BOM has chosen that version: 'mvn dependency:tree -Dverbose' shows which. "
							+ "Declare gemini-starter before it, or set the version in your dependency management.");
		}
	}

	private static @Nullable String versionIn(Resource pom) {
		try {
			return pom.exists() ? PropertiesLoaderUtils.loadProperties(pom).getProperty("version") : null;
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	// A null version passes, because a repackaged jar may have lost its version.
	static void check(@Nullable String boot, @Nullable String springAi) {
		List<String> old = new ArrayList<>();
		if (boot != null && boot.matches("[0-3]\\..*")) {
			old.add("Spring Boot " + boot);
		}
		if (springAi != null && springAi.matches("[01]\\..*|2\\.0\\.0(\\D.*)?")) {
			old.add("Spring AI " + springAi);
		}
		if (!old.isEmpty()) {
			throw new UnsupportedLibraryException(
					"gemini-starter needs Spring Boot 4 and Spring AI 2.0.1 or newer, but the application has "
							+ String.join(" and ", old) + ".",
					"Raise the versions of spring-boot-dependencies and spring-ai-bom, or use spring-ai-starter-model-google-genai in place of gemini-starter.");
		}
	}

}
