package dev.geminitools.samples.benchmarks;

import java.util.List;
import java.util.stream.Stream;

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

	// The properties are those under gemini-tools, such as "timeout=1s".
	static ConfigurableApplicationContext withStarter(String baseUrl, String... properties) {
		return withStarter(baseUrl, List.of(), properties);
	}

	static ConfigurableApplicationContext withStarter(String baseUrl, List<Object> beans, String... properties) {
		return new SpringApplicationBuilder(Application.class)
			.initializers((application) -> beans
				.forEach((bean) -> application.getBeanFactory().registerSingleton(bean.getClass().getName(), bean)))
			.properties(Stream.of(properties).map("gemini-tools."::concat).toArray(String[]::new))
			.run(MODEL, "--spring.ai.google.genai.api-key=dummy-key", "--gemini-tools.base-url=" + baseUrl);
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
