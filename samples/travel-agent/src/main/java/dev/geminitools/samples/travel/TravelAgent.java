package dev.geminitools.samples.travel;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ResponseEntity;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.stereotype.Service;

@Service
class TravelAgent {

	private final ChatClient chat;

	TravelAgent(ChatClient.Builder builder) {
		this.chat = builder.defaultSystem("You are a travel agent. Use your tools for trains and sums.").build();
	}

	ResponseEntity<ChatResponse, Itinerary> plan(String wish) {
		return this.chat.prompt(wish).call().responseEntity(Itinerary.class);
	}

}
