package dev.geminitools.internal.plan;

import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.ThinkingConfig;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.internal.options.Chosen;
import dev.geminitools.internal.options.GeminiOptions;

/**
 * Fits Spring AI's options to a model.
 *
 * @param configured the model's own options
 * @param customizers the application's changes to every request
 */
public record GenerationOptions(GoogleGenAiChatOptions configured, ConfigCustomizers customizers) {

	// Gemini refuses thinkingBudget beside thinkingLevel. Spring AI has merged the
	// request's options with the configured ones, so the one that still has its
	// configured value is dropped.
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

	GenerateContentConfig complete(GenerateContentConfig mapped, GoogleGenAiChatOptions options,
			GeminiCapabilities capabilities) {
		GenerateContentConfig fitted = capabilities.has(Capability.DEFAULT_SAMPLING) ? mapped
				: withoutDefaultSampling(mapped, GeminiOptions.chosenIn(options));
		GenerateContentConfig config = withOneThinkingOption(
				this.customizers.and(ConfigCustomizers.in(options)).applyTo(fitted), fitted, capabilities);
		ThinkingLevels.check(config, capabilities);
		return config;
	}

	private static GenerateContentConfig withoutDefaultSampling(GenerateContentConfig config, Chosen chosen) {
		GenerateContentConfig.Builder builder = config.toBuilder();
		if (chosen.temperature() == null) {
			builder.clearTemperature();
		}
		if (chosen.topP() == null) {
			builder.clearTopP();
		}
		return builder.build();
	}

	// After the customizers have run, drops whichever of thinkingBudget and thinkingLevel
	// they did not change.
	private static GenerateContentConfig withOneThinkingOption(GenerateContentConfig config,
			GenerateContentConfig before, GeminiCapabilities capabilities) {
		ThinkingConfig thinking = config.thinkingConfig().orElse(null);
		if (thinking == null || thinking.thinkingBudget().isEmpty() || thinking.thinkingLevel().isEmpty()) {
			return config;
		}
		if (thinking.thinkingBudget().equals(before.thinkingConfig().flatMap(ThinkingConfig::thinkingBudget))) {
			return config.toBuilder().thinkingConfig(thinking.toBuilder().clearThinkingBudget()).build();
		}
		if (thinking.thinkingLevel().equals(before.thinkingConfig().flatMap(ThinkingConfig::thinkingLevel))) {
			return config.toBuilder().thinkingConfig(thinking.toBuilder().clearThinkingLevel()).build();
		}
		throw new GeminiCombinationException(capabilities.model(), "a thinking budget with a thinking level", null,
				"Leave only one of them in the ThinkingConfig that a GeminiConfigCustomizer sets.");
	}

}
