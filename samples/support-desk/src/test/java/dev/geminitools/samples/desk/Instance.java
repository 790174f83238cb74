package dev.geminitools.samples.desk;

import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

import dev.geminitools.test.MockGeminiServer;

/**
 * A running copy of the application.
 */
record Instance(ConfigurableApplicationContext context) implements AutoCloseable {

	static Instance start(String database, MockGeminiServer gemini) {
		return new Instance(SpringApplication.run(SupportDeskApplication.class, "--server.port=0",
				"--spring.datasource.url=" + database, "--gemini-tools.base-url=" + gemini.baseUrl(),
				"--spring.ai.google.genai.api-key=dummy"));
	}

	static Instance scripted() {
		SpringApplication application = new SpringApplication(SupportDeskApplication.class);
		application.addInitializers(new ScriptedModel());
		return new Instance(application.run("--server.port=0", "--spring.datasource.url=jdbc:h2:mem:scripted"));
	}

	int port() {
		return this.context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
	}

	@Override
	public void close() {
		this.context.close();
	}

}
