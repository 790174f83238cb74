package dev.geminitools.samples.travel;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

record Itinerary(String title, List<Day> days, BigDecimal totalEuros) {

	String describe() {
		StringBuilder text = new StringBuilder(this.title).append('\n');
		this.days.forEach((day) -> text.append("  ")
			.append(day.date())
			.append(": ")
			.append(String.join("; ", day.activities()))
			.append('\n'));
		return text.append("  Total: ").append(this.totalEuros).append(" EUR").toString();
	}

	record Day(LocalDate date, List<String> activities) {
	}

}
