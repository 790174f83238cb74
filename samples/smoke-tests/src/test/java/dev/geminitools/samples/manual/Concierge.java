package dev.geminitools.samples.manual;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.stereotype.Service;

@Service
class Concierge {

	private final ChatClient chat;

	Concierge(ChatClient.Builder builder, HotelTools tools) {
		this.chat = builder.defaultTools(tools).build();
	}

	String answer(String question) {
		return this.chat.prompt(question).call().content();
	}

}
