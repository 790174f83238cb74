package dev.geminitools.samples.manual;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import jakarta.validation.constraints.Positive;

record Invoice(@JsonPropertyDescription("With tax") @Positive BigDecimal total, LocalDate due, Status status,
		Optional<String> note) {

	enum Status {

		OPEN, PAID

	}

}
