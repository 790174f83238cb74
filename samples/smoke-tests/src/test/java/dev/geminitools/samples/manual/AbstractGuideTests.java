package dev.geminitools.samples.manual;

import org.junit.jupiter.api.AfterEach;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;

/**
 * The manual's beans on the mock, with the starter's default settings.
 */
@SpringBootTest(properties = "spring.config.name=manual")
@AutoConfigureMockGemini
abstract class AbstractGuideTests {

	@Autowired
	MockGeminiServer gemini;

	@Autowired
	ChatClient.Builder builder;

	@AfterEach
	void usedTheWholeScript() {
		this.gemini.verify();
	}

	JsonNode sent(String pointer) {
		return JsonMapper.shared().readTree(this.gemini.lastRequest().rawBody()).at(pointer);
	}

}
