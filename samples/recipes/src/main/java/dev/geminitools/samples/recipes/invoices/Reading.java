package dev.geminitools.samples.recipes.invoices;

import java.math.BigDecimal;
import java.time.LocalDate;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.Id;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;

// Checkstyle asks for the import of Id that Error Prone objects to.
@SuppressWarnings("BadImport")
@JsonTypeInfo(use = Id.SIMPLE_NAME, property = "kind")
sealed interface Reading {

	record Invoice(@NotBlank String number, @NotNull LocalDate issued, @NotNull @Positive BigDecimal total,
			@NotNull @Pattern(regexp = "[A-Z]{3}") String currency) implements Reading {
	}

	@JsonClassDescription("Any other document, or an invoice that lacks one of the values")
	record NotAnInvoice(@NotBlank String reason) implements Reading {
	}

}
