package dev.geminitools.samples.recipes.orders;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;

import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;

@RestController
class OrderController {

	private final ChatClient chat;

	OrderController(ChatClient.Builder builder, OrderTools tools) {
		this.chat = builder.defaultTools(tools).build();
	}

	@PostMapping(path = "/orders/questions", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
	Flux<GeminiEvent> ask(@Valid @RequestBody Question question) {
		return GeminiEvents.forPage(this.chat.prompt(question.text()));
	}

	record Question(@NotBlank String text) {
	}

}
