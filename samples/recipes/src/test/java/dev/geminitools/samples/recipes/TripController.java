package dev.geminitools.samples.recipes;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * A request with a tool and a typed answer, which a test can make fail in any way.
 */
@RestController
class TripController {

	private final ChatClient chat;

	TripController(ChatClient.Builder builder) {
		this.chat = builder.build();
	}

	@PostMapping("/trips")
	Trip plan() {
		return this.chat.prompt("Book Oslo for Ada").tools(new Bookings()).call().entity(Trip.class);
	}

	record Trip(int nights) {
	}

	static class Bookings {

		@Tool(description = "Books a hotel")
		void book() {
		}

	}

}
