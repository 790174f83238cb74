package dev.geminitools.autoconfigure;

import java.util.Arrays;
import java.util.List;

import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.BindResult;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

import dev.geminitools.error.ToolSelectionException;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * Auto-configuration for {@link GeminiToolCallbackResolver}.
 *
 * @since 0.1.0
 */
@AutoConfiguration(beforeName = "org.springframework.ai.model.tool.autoconfigure.ToolCallingAutoConfiguration")
@Conditional(OnGeminiToolsCondition.class)
public final class GeminiToolResolverAutoConfiguration {

	private static final String INCLUDE = "gemini-tools.include";

	@Bean
	@ConditionalOnMissingBean(ToolCallbackResolver.class)
	GeminiToolCallbackResolver geminiToolCallbackResolver(ConfigurableListableBeanFactory beanFactory,
			Environment environment) {
		return new GeminiToolCallbackResolver(beanFactory, include(environment));
	}

	@Bean
	SmartInitializingSingleton geminiToolIncludeCheck(ConfigurableListableBeanFactory beanFactory,
			Environment environment) {
		return () -> {
			List<String> include = include(environment);
			if (!include.isEmpty() && beanFactory.getBeanProvider(GeminiToolCallbackResolver.class)
				.stream()
				.noneMatch((resolver) -> resolver.includePatterns().containsAll(include))) {
				String[] resolvers = BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beanFactory,
						ToolCallbackResolver.class);
				throw new ToolSelectionException(
						"gemini-tools.include is set to %s, but the application's own ToolCallbackResolver (bean '%s') replaces the one that would offer those tools."
							.formatted(include, String.join("', '", resolvers)),
						"Remove that bean, or remove gemini-tools.include and pass the tools to ChatClient yourself.");
			}
		};
	}

	// Bound here because Spring AI can create this bean before properties beans are
	// bound.
	private static List<String> include(Environment environment) {
		Binder binder = Binder.get(environment);
		BindResult<List<String>> include = binder.bind(INCLUDE, Bindable.listOf(String.class));
		if (!include.isBound() && binder.bind(INCLUDE, Bindable.mapOf(String.class, Object.class)).isBound()) {
			throw new ToolSelectionException("gemini-tools.include is a map, but must be a list of names or patterns.",
					"Write it as include: [weather, \"flight*\"].");
		}
		return include.orElseGet(List::of)
			.stream()
			.flatMap((entry) -> Arrays.stream(StringUtils.tokenizeToStringArray(entry, ",")))
			.toList();
	}

}
