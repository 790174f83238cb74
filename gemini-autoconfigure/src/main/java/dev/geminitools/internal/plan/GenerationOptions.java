package dev.geminitools.internal.plan;

import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;

import com.google.genai.types.GenerateContentConfig;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.common.GoogleGenAiServiceTier;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.error.GeminiCombinationException;

/**
 * Fits Spring AI's options to a model.
 *
 * @param configured the model's own options
 * @param chosen those of them that the application set, as far as that is known
 * @param timeout the timeout, if the application set one
 */
public record GenerationOptions(GoogleGenAiChatOptions configured, ChatOptions chosen, @Nullable Duration timeout) {

	private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

	private static final Duration LONG_TIMEOUT = Duration.ofMinutes(20);

	private static final GoogleGenAiChatOptions DEFAULTS = GoogleGenAiChatOptions.builder().build();

	// Gemini refuses a budget beside a level. Spring AI has merged the request's options
	// with the configured ones, so the one that is as configured gives way.
	GoogleGenAiChatOptions withOneThinkingOption(GoogleGenAiChatOptions options) {
		if (options.getThinkingBudget() == null || options.getThinkingLevel() == null) {
			return options;
		}
		boolean budgetIsConfigured = options.getThinkingBudget().equals(this.configured.getThinkingBudget());
		boolean levelIsConfigured = options.getThinkingLevel() == this.configured.getThinkingLevel();
		if (budgetIsConfigured == levelIsConfigured) {
			throw new GeminiCombinationException(String.valueOf(options.getModel()),
					"a thinking budget with a thinking level", null,
					"Set only one of thinking-budget and thinking-level "
							+ (budgetIsConfigured ? "under spring.ai.google.genai.chat" : "in the request's options")
							+ ": the level for Gemini 3 and newer, the budget for Gemini 2.5.");
		}
		return (budgetIsConfigured ? options.mutate().thinkingBudget(null) : options.mutate().thinkingLevel(null))
			.build();
	}

	// Built options do not tell a default from a choice of the same value.
	GenerateContentConfig withoutDefaultSampling(GenerateContentConfig config, GeminiPrompt prompt) {
		GenerateContentConfig.Builder builder = config.toBuilder();
		if (isDefault(ChatOptions::getTemperature, prompt)) {
			builder.clearTemperature();
		}
		if (isDefault(ChatOptions::getTopP, prompt)) {
			builder.clearTopP();
		}
		return builder.build();
	}

	private boolean isDefault(Function<ChatOptions, @Nullable Double> option, GeminiPrompt prompt) {
		Double value = option.apply(prompt.options());
		ChatOptions portable = prompt.portableOptions();
		return Objects.equals(value, option.apply(DEFAULTS)) && option.apply(this.chosen) == null
				&& Objects.equals(value, option.apply(this.configured))
				&& (portable == null || option.apply(portable) == null);
	}

	Duration timeoutOf(GoogleGenAiChatOptions options, GeminiCapabilities capabilities) {
		boolean slow = capabilities.has(Capability.LONG_REQUESTS)
				|| options.getServiceTier() == GoogleGenAiServiceTier.FLEX;
		return Objects.requireNonNullElse(this.timeout, slow ? LONG_TIMEOUT : DEFAULT_TIMEOUT);
	}

}
