package dev.geminitools.samples.smoke;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;

/**
 * Streams answers over HTTP.
 *
 * @since 0.1.0
 */
@SpringBootApplication
@RestController
public class SmokeApplication {

	private final ChatClient chat;

	SmokeApplication(ChatClient.Builder builder) {
		this.chat = builder.build();
	}

	@GetMapping("/ask")
	Flux<String> ask(@RequestParam String question) {
		return this.chat.prompt(question).stream().content();
	}

	public static void main(String[] args) {
		SpringApplication.run(SmokeApplication.class, args);
	}

}
