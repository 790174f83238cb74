package dev.geminitools.autoconfigure;

import java.util.List;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;

import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.error.ToolSelectionException;
import dev.geminitools.internal.plan.ThinkingLevels;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * Refuses a configured combination that can never work, and logs what was set up.
 */
record StartupReport(GeminiToolsProperties properties, ObjectProvider<GoogleGenAiChatModel> models,
		ObjectProvider<GeminiToolCallbackResolver> resolver) implements SmartInitializingSingleton {

	private static final Log logger = LogFactory.getLog(StartupReport.class);

	@Override
	public void afterSingletonsInstantiated() {
		this.models.ifUnique((model) -> {
			if (model instanceof GeminiChatModel gemini) {
				report(gemini);
			}
			else {
				logger.warn(
						"The application's own GoogleGenAiChatModel is in use, so schemas are not repaired and calls are not checked. Remove that bean, or build it with GeminiChatModel.builder(Client).");
			}
		});
	}

	private void report(GeminiChatModel model) {
		List<ToolCallback> tools = includedTools();
		model.checkCombination(this.properties.getOutput().getMode(), !tools.isEmpty());
		long repaired = tools.stream().filter((tool) -> !model.describe(tool).schema().repairs().isEmpty()).count();
		GeminiCapabilities capabilities = model.getCapabilities();
		GenerationProperties.ThinkingLevel level = this.properties.getGeneration().getThinkingLevel();
		if (level != null) {
			ThinkingLevels.check(level.name(), capabilities);
		}
		logger.info("Using %s on %s; tools included: %d, repaired: %d".formatted(capabilities.model(),
				capabilities.backend().displayName(), tools.size(), repaired));
		logger.debug(capabilities);
	}

	private List<ToolCallback> includedTools() {
		GeminiToolCallbackResolver resolver = this.resolver.getIfUnique();
		try {
			return (resolver != null) ? resolver.included() : List.of();
		}
		catch (ToolSelectionException ex) {
			// The resolver has already checked gemini-tools.include, so the failure is
			// from a provider whose scope is not active yet.
			logger.debug("The included tools are not known before the first request", ex);
			return List.of();
		}
	}

}
