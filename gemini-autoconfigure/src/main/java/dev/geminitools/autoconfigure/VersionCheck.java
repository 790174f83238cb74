package dev.geminitools.autoconfigure;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Stops an application on Boot 3, or on a Spring AI before 2.0.1, with one message,
 * before it fails on a missing class. It uses only what those versions have.
 */
class VersionCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {

	@Override
	public void initialize(ConfigurableApplicationContext context) {
		if (Binder.get(context.getEnvironment()).bind("gemini-tools.enabled", Boolean.class).orElse(true)) {
			check(SpringBootVersion.getVersion(), ChatModel.class.getPackage().getImplementationVersion());
		}
	}

	// A repackaged jar may have lost its version.
	static void check(@Nullable String boot, @Nullable String springAi) {
		List<String> old = new ArrayList<>();
		if (boot != null && boot.matches("[0-3]\\..*")) {
			old.add("Spring Boot " + boot);
		}
		if (springAi != null && springAi.matches("[01]\\..*|2\\.0\\.0(\\D.*)?")) {
			old.add("Spring AI " + springAi);
		}
		if (!old.isEmpty()) {
			throw new InvalidSettingException(
					"gemini-starter needs Spring Boot 4 and Spring AI 2.0.1 or newer, but the application has "
							+ String.join(" and ", old) + ".",
					"Raise the versions of spring-boot-dependencies and spring-ai-bom, or use spring-ai-starter-model-google-genai in place of gemini-starter.");
		}
	}

}
