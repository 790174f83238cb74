package dev.geminitools.samples.smoke;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.JsonNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.chat.GeminiConfigCustomizer;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The manual's examples of options.
 */
class OptionSnippetTests {

	@Test
	void customizersReachTheWire() {
		try (MockGeminiServer gemini = MockGeminiServer.start();
				Client client = Client.builder()
					.vertexAI(false)
					.apiKey("test-key")
					.httpOptions(HttpOptions.builder().baseUrl(gemini.baseUrl()).build())
					.build()) {
			gemini.enqueue(Reply.text("Oslo"));
			ChatClient chat = ChatClient
				.create(GeminiChatModel.builder(client).configCustomizers(logProbabilities()).build());
			String question = "What is the capital of Norway?";
			String answer = chat.prompt(question)
				.advisors(GeminiAdvisorParams.config((config) -> config.seed(7)))
				.call()
				.content();
			JsonNode sent = gemini.lastRequest().body().get("generationConfig");
			assertThat(answer).isEqualTo("Oslo");
			assertThat(sent.get("seed").asInt()).isEqualTo(7);
			assertThat(sent.get("logprobs").asInt()).isEqualTo(3);
		}
	}

	@Bean
	GeminiConfigCustomizer logProbabilities() {
		return (config) -> config.responseLogprobs(true).logprobs(3);
	}

}
