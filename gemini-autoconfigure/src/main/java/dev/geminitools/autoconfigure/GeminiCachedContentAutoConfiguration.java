package dev.geminitools.autoconfigure;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.cache.GoogleGenAiCachedContentService;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiChatAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;

/**
 * Auto-configuration for the chat model's {@link GoogleGenAiCachedContentService}. Spring
 * AI offers that bean only for a model that it can create before properties are bound.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = GoogleGenAiChatAutoConfiguration.class)
@Conditional(OnGeminiToolsCondition.class)
public final class GeminiCachedContentAutoConfiguration {

	@Bean
	@ConditionalOnMissingBean
	@ConditionalOnSingleCandidate(GoogleGenAiChatModel.class)
	@ConditionalOnBooleanProperty(name = "spring.ai.google.genai.chat.enable-cached-content", matchIfMissing = true)
	@Nullable GoogleGenAiCachedContentService googleGenAiCachedContentService(GoogleGenAiChatModel model) {
		return model.getCachedContentService();
	}

}
