package dev.geminitools.samples.desk;

import java.util.List;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

@JsonPropertyOrder({ "subject", "order", "status", "summary", "nextSteps" })
record Ticket(@NotBlank @Size(max = 80) String subject, @Nullable String order, Status status, @NotBlank String summary,
		@Size(max = 3) List<String> nextSteps) {

	enum Status {

		OPEN, WAITING, RESOLVED

	}

}
