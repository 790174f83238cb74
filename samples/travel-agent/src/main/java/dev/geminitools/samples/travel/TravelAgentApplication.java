package dev.geminitools.samples.travel;

import java.util.Map;
import java.util.Objects;

import org.springframework.ai.chat.client.ResponseEntity;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.StringUtils;

import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.test.MockGeminiServer;

/**
 * Plans a trip with Gemini, or without a key with a scripted stand-in.
 *
 * @since 0.1.0
 */
@SpringBootApplication
public class TravelAgentApplication {

	static final String WISH = "Plan two days in Bergen for two adults from Oslo, leaving on 2027-05-14. Find the train, search for what is on, and add up the costs.";

	public static void main(String[] args) {
		if (StringUtils.hasText(System.getenv("GEMINI_API_KEY"))) {
			run(Map.of(), args);
			return;
		}
		System.out.println(
				"GEMINI_API_KEY is not set, so the model's side is scripted. The starter and the tools run for real.\n");
		try (MockGeminiServer gemini = MockGeminiServer.start()) {
			gemini.enqueue(ScriptedTrip.replies());
			run(Map.of("gemini-tools.base-url", gemini.baseUrl(), "spring.ai.google.genai.api-key", "scripted"), args);
		}
	}

	private static void run(Map<String, Object> overrides, String[] args) {
		SpringApplication application = new SpringApplication(TravelAgentApplication.class);
		application.addInitializers((context) -> context.getEnvironment()
			.getPropertySources()
			.addFirst(new MapPropertySource("overrides", overrides)));
		try (ConfigurableApplicationContext context = application.run(args)) {
			ResponseEntity<ChatResponse, Itinerary> answer = context.getBean(TravelAgent.class).plan(WISH);
			System.out.println("\n" + Objects.requireNonNull(answer.entity()).describe());
			GeminiResponse.from(Objects.requireNonNull(answer.response()))
				.sources()
				.forEach((source) -> System.out.println("Source: " + source.title() + " " + source.uri()));
		}
	}

}
