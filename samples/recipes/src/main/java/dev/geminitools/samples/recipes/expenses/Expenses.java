package dev.geminitools.samples.recipes.expenses;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.ModelFeedbackException;

@Service
class Expenses {

	private final ChatClient chat;

	private final JdbcClient jdbc;

	Expenses(ChatClient.Builder builder, JdbcClient jdbc) {
		this.chat = builder.defaultSystem("Turn the employee's note into an expense claim.").build();
		this.jdbc = jdbc;
	}

	Claim claim(String note) {
		return Objects.requireNonNull(this.chat.prompt(note)
			.advisors(GeminiAdvisorParams.checkAnswer(Claim.class, this::requireOpenCostCentre))
			.call()
			.entity(Claim.class));
	}

	private void requireOpenCostCentre(Claim claim) {
		List<?> open = this.jdbc.sql("select name from cost_centre where is_open order by name").query().singleColumn();
		if (!open.contains(claim.costCentre())) {
			throw new ModelFeedbackException("The cost centre must be one of " + open);
		}
	}

	record Claim(@NotBlank String purpose, @NotNull @Positive BigDecimal amount, String costCentre) {
	}

}
