package dev.geminitools.samples.manual;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;

record Invoice(@JsonPropertyDescription("With tax") @NotNull @Positive BigDecimal total, @NotNull LocalDate due,
		@NotNull Status status, Optional<String> note) {

	enum Status {

		OPEN, PAID

	}

}
