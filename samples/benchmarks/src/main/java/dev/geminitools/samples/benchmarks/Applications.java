package dev.geminitools.samples.benchmarks;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Auto-configured applications that talk to a server on loopback.
 */
final class Applications {

	private static final String MODEL = "--spring.ai.google.genai.chat.model=" + Work.MODEL;

	private Applications() {
	}

	static ConfigurableApplicationContext withStarter(String baseUrl) {
		return new SpringApplicationBuilder(Application.class).run(MODEL, "--spring.ai.google.genai.api-key=dummy-key",
				"--gemini-tools.base-url=" + baseUrl);
	}

	static ConfigurableApplicationContext withSpringAi(String baseUrl) {
		return new SpringApplicationBuilder(Application.class).initializers(
				(application) -> application.getBeanFactory().registerSingleton("client", Clients.forSpringAi(baseUrl)))
			.run(MODEL, "--gemini-tools.enabled=false");
	}

	static ConfigurableApplicationContext of(String contender, String baseUrl) {
		return Contender.STARTER.equals(contender) ? withStarter(baseUrl) : withSpringAi(baseUrl);
	}

	@EnableAutoConfiguration
	static class Application {

	}

}
