package dev.geminitools.samples.recipes.chat;

import java.security.Principal;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;

import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;

@RestController
@SuppressWarnings("removal")
class ChatController {

	private final ChatClient chat;

	ChatController(ChatClient.Builder builder, ChatMemory memory) {
		this.chat = builder
			.defaultAdvisors(new ForgetBlockedQuestion(memory), MessageChatMemoryAdvisor.builder(memory).build())
			.build();
	}

	@PostMapping(path = "/chat", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
	Flux<GeminiEvent> send(@Valid @RequestBody Question question, Principal user) {
		return GeminiEvents.forPage(this.chat.prompt(question.text())
			.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, user.getName())));
	}

	record Question(@NotBlank @Size(max = 4000) String text) {
	}

}
