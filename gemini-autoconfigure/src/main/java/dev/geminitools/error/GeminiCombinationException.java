package dev.geminitools.error;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.NonTransientAiException;

/**
 * A request combines features that its model or backend cannot combine. Nothing was sent.
 *
 * @since 0.1.0
 */
public class GeminiCombinationException extends NonTransientAiException implements GeminiFailure {

	private final String model;

	private final String combination;

	private final @Nullable String flag;

	private final String remedy;

	public GeminiCombinationException(String model, String combination, @Nullable String flag, String remedy) {
		super("Model '" + model + "' cannot serve " + combination
				+ ((flag != null) ? " (flag " + flag + " is false). " : ". ") + remedy);
		this.model = model;
		this.combination = combination;
		this.flag = flag;
		this.remedy = remedy;
	}

	public String getModel() {
		return this.model;
	}

	public String getCombination() {
		return this.combination;
	}

	public @Nullable String getFlag() {
		return this.flag;
	}

	public String getRemedy() {
		return this.remedy;
	}

}
