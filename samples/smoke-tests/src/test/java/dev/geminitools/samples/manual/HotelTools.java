package dev.geminitools.samples.manual;

import java.time.LocalDate;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.stereotype.Component;

@Component
class HotelTools {

	@Tool(description = "Books a room")
	Stay book(LocalDate arrival, @Min(1) @Max(14) int nights) {
		return new Stay(arrival, arrival.plusDays(nights));
	}

	@Tool(description = "Shows the floor plan of a room")
	Resource floorPlan(int room) {
		return new ClassPathResource("plans/" + room + ".png");
	}

	record Stay(LocalDate arrival, LocalDate departure) {
	}

}
