package dev.geminitools.samples.recipes.budget;

import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ResponseStatusException;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.error.GeminiFailure;

@Service
class MeteredChat {

	private final ChatClient chat;

	private final JdbcClient jdbc;

	MeteredChat(ChatClient.Builder builder, JdbcClient jdbc) {
		this.chat = builder.build();
		this.jdbc = jdbc;
	}

	@Nullable String ask(String user, String question) {
		long left = this.jdbc.sql("select tokens from allowance where username = ?")
			.param(user)
			.query(Long.class)
			.optional()
			.orElse(0L);
		if (left <= 0) {
			throw new ResponseStatusException(HttpStatus.TOO_MANY_REQUESTS, "Your allowance is used up");
		}
		ChatResponse response;
		try {
			response = this.chat.prompt(question).advisors(GeminiAdvisorParams.tokenBudget(left)).call().chatResponse();
		}
		catch (RuntimeException ex) {
			GeminiFailure.of(ex).ifPresent((failure) -> charge(user, failure.getUsage()));
			throw ex;
		}
		charge(user, GeminiResponse.from(Objects.requireNonNull(response)).usage());
		return Objects.requireNonNull(response.getResult()).getOutput().getText();
	}

	private void charge(String user, Usage usage) {
		this.jdbc.sql("update allowance set tokens = tokens - ? where username = ?")
			.params(usage.getTotalTokens(), user)
			.update();
	}

}
