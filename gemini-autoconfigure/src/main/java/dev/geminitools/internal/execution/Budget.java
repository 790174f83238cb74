package dev.geminitools.internal.execution;

import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

import dev.geminitools.error.GeminiBudgetException;

/**
 * What one request may spend.
 *
 * @param tokens the limit on all tokens, or {@code null}
 * @param requests the limit on requests to Gemini, or {@code null}
 */
public record Budget(@Nullable Long tokens, @Nullable Integer requests) {

	public static final Budget UNLIMITED = new Budget(null, null);

	// The advisor parameters that set each limit for one request.
	public static final String TOKENS = "gemini-tools.budget.tokens";

	public static final String REQUESTS = "gemini-tools.budget.requests";

	public Budget {
		Assert.isTrue(tokens == null || tokens > 0, "'tokens' must be 1 or more");
		Assert.isTrue(requests == null || requests > 0, "'requests' must be 1 or more");
	}

	public Budget overriddenBy(Map<String, ? extends @Nullable Object> advisorContext) {
		return new Budget((advisorContext.get(TOKENS) instanceof Long ownTokens) ? ownTokens : this.tokens,
				(advisorContext.get(REQUESTS) instanceof Integer ownRequests) ? ownRequests : this.requests);
	}

	void requireRoom(long spentTokens, int sentRequests) {
		String reached = null;
		if (this.tokens != null && spentTokens >= this.tokens) {
			reached = "%d tokens (%s)".formatted(this.tokens, TOKENS);
		}
		else if (this.requests != null && sentRequests >= this.requests) {
			reached = "%d requests (%s)".formatted(this.requests, REQUESTS);
		}
		if (reached != null) {
			throw new GeminiBudgetException(
					"The budget of %s is used up, and there is no answer yet. Spent: %d tokens in %d requests."
						.formatted(reached, spentTokens, sentRequests),
					spentTokens, sentRequests);
		}
	}

}
