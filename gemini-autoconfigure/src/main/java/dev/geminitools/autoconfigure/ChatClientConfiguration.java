package dev.geminitools.autoconfigure;

import java.util.List;
import java.util.function.Supplier;

import org.springframework.ai.chat.client.ChatClientBuilderCustomizer;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.internal.advisor.IncludedToolsAdvisor;
import dev.geminitools.internal.advisor.OutputModeAdvisor;
import dev.geminitools.internal.advisor.TypedChatClients;
import dev.geminitools.internal.binding.Constraints;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * What the auto-configured {@code ChatClient.Builder} needs for Gemini.
 */
@Configuration(proxyBeanMethods = false)
class ChatClientConfiguration {

	@Bean
	static TypedChatClientPostProcessor geminiTypedChatClientPostProcessor(AutowireCapableBeanFactory beanFactory) {
		return new TypedChatClientPostProcessor(new TypedChatClients(Constraints.of(beanFactory)));
	}

	@Bean
	ChatClientBuilderCustomizer geminiChatClientBuilderCustomizer(GeminiToolsProperties properties,
			ObjectProvider<GeminiToolCallbackResolver> resolvers, ObjectProvider<GoogleGenAiChatModel> models,
			AutowireCapableBeanFactory beanFactory) {
		Constraints constraints = Constraints.of(beanFactory);
		return (builder) -> {
			List<Supplier<List<ToolCallback>>> included = resolvers.stream()
				.filter((resolver) -> !resolver.includePatterns().isEmpty())
				.<Supplier<List<ToolCallback>>>map((resolver) -> resolver::included)
				.toList();
			builder.defaultAdvisors(new IncludedToolsAdvisor(included));
			// Spring AI's own model cannot read what this advisor hands over.
			if (models.stream().allMatch(GeminiChatModel.class::isInstance)) {
				builder.defaultAdvisors(new OutputModeAdvisor(properties.getOutput().getMode(), constraints));

			}
		};
	}

}
