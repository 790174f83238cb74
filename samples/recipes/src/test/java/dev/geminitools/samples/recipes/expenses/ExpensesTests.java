package dev.geminitools.samples.recipes.expenses;

import java.math.BigDecimal;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.samples.recipes.AbstractRecipeTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class ExpensesTests extends AbstractRecipeTests {

	@Autowired
	private Expenses expenses;

	private static Reply claim(String amount, String costCentre) {
		return Reply.text("{\"purpose\":\"Taxi\",\"amount\":%s,\"costCentre\":\"%s\"}".formatted(amount, costCentre));
	}

	@BeforeEach
	void openCostCentres() {
		this.jdbc.sql("merge into cost_centre values ('Sales', true), ('Support', true), ('Events', false)").update();
	}

	@Test
	void constraintAndRuleAreBothCorrected() {
		this.gemini.enqueue(claim("-42.10", "Events"), claim("42.10", "Events"), claim("42.10", "Sales"));
		assertThat(this.expenses.claim("Taxi to the fair, 42.10"))
			.isEqualTo(new Expenses.Claim("Taxi", new BigDecimal("42.10"), "Sales"));
		assertThat(this.gemini.requests().get(1).rawBody()).contains("/amount").doesNotContain("must be one of");
		assertThat(this.gemini.lastRequest().rawBody()).contains("The cost centre must be one of [Sales, Support]");
	}

	@Test
	void answerThatKeepsBreakingTheRuleIsNeverReturned() {
		this.gemini.respondWith((request) -> claim("42.10", "Events"));
		assertThatExceptionOfType(GeminiOutputException.class).isThrownBy(() -> this.expenses.claim("Taxi"))
			.withMessageContaining("must be one of");
		assertThat(this.gemini.requests()).hasSize(3);
	}

}
