package dev.geminitools.samples.manual;

import org.springframework.ai.tool.annotation.Tool;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

@Component
class RoomTools {

	@Tool(description = "Shows a room with its price and floor plan")
	Room room(int number) {
		if (number > 40) {
			throw new IllegalArgumentException("No such room");
		}
		return new Room(number, Mono.just(120), new ClassPathResource("plans/" + number + ".png"));
	}

	record Room(int number, Mono<Integer> price, Resource plan) {
	}

}
