package dev.geminitools.autoconfigure;

import java.util.List;
import java.util.function.Supplier;

import org.springframework.ai.chat.client.ChatClientBuilderCustomizer;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.Environment;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.internal.advisor.IncludedToolsAdvisor;
import dev.geminitools.internal.advisor.OutputModeAdvisor;
import dev.geminitools.internal.advisor.TypedChatClients;
import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.callback.JavaTools;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * What the auto-configured {@code ChatClient.Builder} needs for Gemini.
 */
@Configuration(proxyBeanMethods = false)
class ChatClientConfiguration {

	// A BeanPostProcessor needs this bean, so it is made early. It therefore looks up no
	// other bean until a tool or an answer is described.
	@Bean
	@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
	static JavaTools geminiJavaTools(AutowireCapableBeanFactory beanFactory, Environment environment) {
		JavaTypes types = new JavaTypes(beanFactory,
				(mapper) -> beanFactory.getBeanProvider(GeminiJsonMapperCustomizer.class)
					.orderedStream()
					.forEach((customizer) -> customizer.customize(mapper)));
		return new JavaTools(types,
				() -> Binder.get(environment).bind("gemini-tools.validate-arguments", Boolean.class).orElse(true));
	}

	@Bean
	static TypedChatClientPostProcessor geminiTypedChatClientPostProcessor(JavaTools tools) {
		return new TypedChatClientPostProcessor(new TypedChatClients(tools));
	}

	@Bean
	ChatClientBuilderCustomizer geminiChatClientBuilderCustomizer(GeminiToolsProperties properties,
			ObjectProvider<GeminiToolCallbackResolver> resolvers, ObjectProvider<GoogleGenAiChatModel> models,
			JavaTools tools) {
		return (builder) -> {
			List<Supplier<List<ToolCallback>>> included = resolvers.stream()
				.filter((resolver) -> !resolver.includePatterns().isEmpty())
				.<Supplier<List<ToolCallback>>>map((resolver) -> resolver::included)
				.toList();
			builder.defaultAdvisors(new IncludedToolsAdvisor(included));
			// Spring AI's own chat model cannot read the OutputRequest that
			// OutputModeAdvisor attaches to the options.
			if (models.stream().allMatch(GeminiChatModel.class::isInstance)) {
				builder.defaultAdvisors(new OutputModeAdvisor(properties.getOutput().getMode(), tools.types()));

			}
		};
	}

}
