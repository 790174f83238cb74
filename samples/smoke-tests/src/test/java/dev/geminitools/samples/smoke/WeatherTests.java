package dev.geminitools.samples.smoke;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest
@AutoConfigureMockGemini
class WeatherTests {

	@Test
	void asksTheWeatherTool(@Autowired MockGeminiServer gemini, @Autowired ChatClient.Builder chat) {
		gemini.enqueue(Reply.call("weather", "{\"city\": \"Oslo\"}"), Reply.text("Take a coat."));

		assertThat(chat.build().prompt("What do I wear in Oslo?").call().content()).isEqualTo("Take a coat.");

		assertThat(gemini.lastRequest()).toolsThatRan().containsExactly("weather");
		gemini.verify();
	}

}
