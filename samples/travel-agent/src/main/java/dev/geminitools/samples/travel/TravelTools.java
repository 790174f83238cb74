package dev.geminitools.samples.travel;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;

import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.stereotype.Component;

/**
 * Tools whose types are nested, repeated and recursive. The timetable is made up.
 */
@Component
class TravelTools {

	private static final BigDecimal FARE = new BigDecimal("64.50");

	@Tool(description = "Finds the morning train for a journey, with the price in euros for the whole party")
	Train findTrain(Journey journey, int adults) {
		Train train = new Train(journey.from().city() + " to " + journey.to().city(), journey.date().atTime(8, 25),
				FARE.multiply(BigDecimal.valueOf(adults)));
		System.out.println("Tool findTrain ran: " + train);
		return train;
	}

	@Tool(description = "Adds up a tree of costs, in euros")
	BigDecimal addUpCosts(Cost cost) {
		BigDecimal total = cost.total();
		System.out.println("Tool addUpCosts ran: " + total);
		return total;
	}

	record Place(String city, String country) {
	}

	record Journey(Place from, Place to, LocalDate date) {
	}

	record Train(String route, LocalDateTime departure, BigDecimal euros) {
	}

	record Cost(String label, @ToolParam(description = "The cost itself, without its parts") BigDecimal euros,
			List<Cost> parts) {

		BigDecimal total() {
			return this.parts.stream().map(Cost::total).reduce(this.euros, BigDecimal::add);
		}

	}

}
