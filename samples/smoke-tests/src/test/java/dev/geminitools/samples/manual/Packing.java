package dev.geminitools.samples.manual;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.stereotype.Service;

@Service
class Packing {

	private final ChatClient chat;

	Packing(ChatClient.Builder builder) {
		this.chat = builder.build();
	}

	Advice adviseFor(String city) {
		return this.chat.prompt("What do I wear in " + city + "?").call().entity(Advice.class);
	}

}
