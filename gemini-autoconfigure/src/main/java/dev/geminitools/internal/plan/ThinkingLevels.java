package dev.geminitools.internal.plan;

import java.util.Locale;
import java.util.Map;

import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.ThinkingConfig;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.error.GeminiCombinationException;

/**
 * Refuses a thinking level that a model's flags rule out.
 */
public final class ThinkingLevels {

	private static final Map<String, Capability> SPECIAL = Map.of("minimal", Capability.THINKING_LEVEL_MINIMAL, "xhigh",
			Capability.THINKING_LEVEL_XHIGH);

	private ThinkingLevels() {
	}

	static void check(GenerateContentConfig config, GeminiCapabilities capabilities) {
		config.thinkingConfig()
			.flatMap(ThinkingConfig::thinkingLevel)
			.ifPresent((level) -> check(level.toString(), capabilities));
	}

	public static void check(String level, GeminiCapabilities capabilities) {
		String name = level.toLowerCase(Locale.ROOT);
		if (name.endsWith("unspecified")) {
			return;
		}
		if (!capabilities.has(Capability.THINKING_LEVELS)) {
			throw refusal(name, capabilities, Capability.THINKING_LEVELS, "Use thinking-budget in its place");
		}
		Capability flag = SPECIAL.get(name);
		if (flag != null && !capabilities.has(flag)) {
			throw refusal(name, capabilities, flag, "Use low, medium or high");
		}
	}

	private static GeminiCombinationException refusal(String level, GeminiCapabilities capabilities, Capability flag,
			String remedy) {
		return new GeminiCombinationException(capabilities.model(), "the thinking level " + level, flag.propertyName(),
				remedy + ". If the model does take it, add {match: \"" + capabilities.model() + "\", "
						+ flag.propertyName() + ": true} to gemini-tools.models.");
	}

}
