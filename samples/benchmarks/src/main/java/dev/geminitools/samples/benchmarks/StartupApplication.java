package dev.geminitools.samples.benchmarks;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * The application that is started: one tool bean, and a client that offers it.
 *
 * @since 0.1.0
 */
@EnableAutoConfiguration
public class StartupApplication {

	public static void main(String[] args) {
		try (ConfigurableApplicationContext context = SpringApplication.run(StartupApplication.class, args)) {
			ChatClient.Builder builder = context.getBean(ChatClient.Builder.class);
			if (context.getEnvironment().containsProperty("pass-tools")) {
				builder.defaultTools(context.getBean(StartupApplication.class));
			}
			builder.build();
		}
	}

	@Tool(description = "The weather in a city")
	String weather(String city) {
		return "Rain in " + city;
	}

}
