package dev.geminitools.samples.smoke;

import java.util.List;

import jakarta.validation.constraints.NotNull;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.PropertyNamingStrategies;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.autoconfigure.GeminiJsonMapperCustomizer;
import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The examples of the manual's pages on answers and Java types, run.
 */
@SpringBootTest(
		properties = { "gemini-tools.output.mode=prompted", "spring.jackson.property-naming-strategy=SNAKE_CASE" })
@AutoConfigureMockGemini
class TypedAnswerSnippetTests {

	@Test
	void ownRuleAndOwnMapper(@Autowired MockGeminiServer gemini, @Autowired ChatClient.Builder builder) {
		ChatClient chat = builder.build();
		List<String> costCentres = List.of("Sales");
		gemini.enqueue(Reply.text("{\"costCentre\":\"Fun\"}"), Reply.text("{\"costCentre\":\"Sales\"}"));
		Booking booking = chat.prompt("Book the trip to Oslo")
			.advisors(GeminiAdvisorParams.checkAnswer(Booking.class, (answer) -> {
				if (!costCentres.contains(answer.costCentre())) {
					throw new ModelFeedbackException("Choose one of the cost centres " + costCentres);
				}
			}))
			.call()
			.entity(Booking.class);
		assertThat(booking.costCentre()).isEqualTo("Sales");
		assertThat(gemini.lastRequest().rawBody()).contains("Choose one of the cost centres [Sales]");
	}

	record Booking(@NotNull String costCentre) {
	}

	@TestConfiguration(proxyBeanMethods = false)
	static class Mapper {

		@Bean
		GeminiJsonMapperCustomizer camelCaseForGemini() {
			return (mapper) -> mapper.propertyNamingStrategy(PropertyNamingStrategies.LOWER_CAMEL_CASE);
		}

	}

}
