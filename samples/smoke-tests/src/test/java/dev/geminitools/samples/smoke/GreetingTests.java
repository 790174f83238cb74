package dev.geminitools.samples.smoke;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import dev.geminitools.test.MockGeminiExtension;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(MockGeminiExtension.class)
class GreetingTests {

	@Test
	void greets(MockGeminiServer gemini) {
		gemini.enqueue(Reply.text("Hello"));
		HttpOptions http = HttpOptions.builder().baseUrl(gemini.baseUrl()).build();
		try (Client client = Client.builder().apiKey("dummy").httpOptions(http).build()) {
			assertThat(client.models.generateContent("gemini-3.8-flash", "Hi", null).text()).isEqualTo("Hello");
		}
	}

}
