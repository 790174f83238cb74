package dev.geminitools.autoconfigure;

import org.springframework.ai.chat.client.ChatClientBuilderCustomizer;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.internal.advisor.IncludedToolsAdvisor;
import dev.geminitools.internal.advisor.OutputModeAdvisor;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * What the auto-configured {@code ChatClient.Builder} needs for Gemini.
 */
@Configuration(proxyBeanMethods = false)
class ChatClientConfiguration {

	@Bean
	ChatClientBuilderCustomizer geminiChatClientBuilderCustomizer(GeminiToolsProperties properties,
			ObjectProvider<GeminiToolCallbackResolver> resolvers, ObjectProvider<GoogleGenAiChatModel> models) {
		return (builder) -> {
			resolvers.stream()
				.filter((resolver) -> !resolver.includePatterns().isEmpty())
				.forEach((resolver) -> builder.defaultAdvisors(new IncludedToolsAdvisor(resolver::included)));
			// Spring AI's own model cannot read what this advisor hands over.
			if (models.stream().allMatch(GeminiChatModel.class::isInstance)) {
				builder.defaultAdvisors(new OutputModeAdvisor(properties.getOutput().getMode()));
			}
		};
	}

}
