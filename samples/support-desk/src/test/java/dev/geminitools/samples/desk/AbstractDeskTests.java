package dev.geminitools.samples.desk;

import java.time.Duration;

import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Import;
import org.springframework.http.MediaType;
import org.springframework.test.context.bean.override.mockito.MockitoSpyBean;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;

import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;

@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT,
		properties = { "spring.datasource.url=jdbc:h2:mem:desk;LOCK_TIMEOUT=60000", "spring.ai.retry.max-attempts=0" })
@AutoConfigureMockGemini
@Import(AbstractDeskTests.PlainController.class)
abstract class AbstractDeskTests {

	@LocalServerPort
	int port;

	@Autowired
	MockGeminiServer gemini;

	@MockitoSpyBean
	Shop shop;

	@MockitoSpyBean
	Conversations conversations;

	@AfterEach
	void scriptWasFollowed() {
		this.gemini.verify();
	}

	static ConditionFactory patiently() {
		return Awaitility.await().atMost(Duration.ofMinutes(1)).pollInSameThread();
	}

	@RestController
	record PlainController(ChatClient.Builder chat) {

		@GetMapping(path = "/plain", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
		Flux<GeminiEvent> greet() {
			return GeminiEvents.stream(this.chat.build().prompt("Hi"));
		}

	}

}
