package dev.geminitools.samples.recipes.budget;

import java.util.List;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.web.server.ResponseStatusException;

import dev.geminitools.error.GeminiBudgetException;
import dev.geminitools.samples.recipes.AbstractRecipeTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class MeteredChatTests extends AbstractRecipeTests {

	@Autowired
	private MeteredChat chat;

	@BeforeEach
	void grantAllowances() {
		this.jdbc.sql("merge into allowance values ('ada', 1000), ('bob', 1000)").update();
	}

	@Test
	void answersAreChargedUntilNothingIsLeft() {
		Reply answer = Reply.text("Hi").withUsage(400, 100).withThoughtTokens(100);
		this.gemini.enqueue(answer, answer);
		assertThat(this.chat.ask("ada", "Hello")).isEqualTo("Hi");
		assertThat(allowances()).containsExactly(400L, 1000L);
		assertThat(this.chat.ask("ada", "Hello")).isEqualTo("Hi");
		assertThat(allowances()).containsExactly(-200L, 1000L);
		for (String user : List.of("ada", "stranger")) {
			assertThatExceptionOfType(ResponseStatusException.class).isThrownBy(() -> this.chat.ask(user, "Hello"))
				.withMessageContaining("429");
		}
	}

	@Test
	void requestThatGoesRoundInCirclesIsStoppedAndCharged() {
		Reply unknownTool = Reply.call("search", "{}").withUsage(500, 100);
		this.gemini.enqueue(unknownTool, unknownTool);
		assertThatExceptionOfType(GeminiBudgetException.class).isThrownBy(() -> this.chat.ask("bob", "Hello"));
		assertThat(allowances()).containsExactly(1000L, -200L);
	}

	private List<Long> allowances() {
		return this.jdbc.sql("select tokens from allowance order by username").query(Long.class).list();
	}

}
