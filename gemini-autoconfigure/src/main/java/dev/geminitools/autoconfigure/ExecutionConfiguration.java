package dev.geminitools.autoconfigure;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.chat.client.ChatClientBuilderCustomizer;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.thread.Threading;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.util.PatternMatchUtils;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.internal.execution.ExecutionRule;
import dev.geminitools.internal.execution.ToolExecution;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * How tools run.
 */
@Configuration(proxyBeanMethods = false)
class ExecutionConfiguration {

	private static final Log logger = LogFactory.getLog(ExecutionConfiguration.class);

	@Bean
	ToolExecution geminiToolExecution(GeminiToolsProperties properties, ObjectProvider<GoogleGenAiChatModel> models,
			Environment environment) {
		List<ExecutionRule> rules = new ArrayList<>();
		for (ExecutionProperties entry : properties.getExecution()) {
			rules.add(InvalidSettingException.guard("execution[" + rules.size() + "]", entry::toRule));
		}
		// Asked late, because the model depends on the manager.
		SingletonSupplier<Boolean> allOurs = SingletonSupplier
			.of(() -> models.stream().allMatch(GeminiChatModel.class::isInstance));
		return new ToolExecution(rules, Threading.VIRTUAL.isActive(environment), allOurs::obtain);
	}

	@Bean
	ChatClientBuilderCustomizer geminiToolExecutionCustomizer(ToolExecution execution) {
		return (builder) -> builder.defaultAdvisors(execution.advisors());
	}

	@Bean
	static BeanPostProcessor geminiToolManagerPostProcessor(ConfigurableListableBeanFactory beanFactory,
			ObjectProvider<ToolExecution> execution) {
		return new ManagerPostProcessor(beanFactory, execution);
	}

	@Bean
	SmartInitializingSingleton geminiToolExecutionCheck(ToolExecution execution,
			ObjectProvider<GeminiToolCallbackResolver> resolvers) {
		return () -> {
			Set<String> unmatched = new LinkedHashSet<>();
			execution.rules().forEach((rule) -> unmatched.addAll(rule.patterns()));
			if (!unmatched.isEmpty()) {
				resolvers.stream()
					.flatMap((resolver) -> resolver.all().stream())
					.map((tool) -> tool.getToolDefinition().name())
					.forEach((name) -> unmatched.removeIf((pattern) -> PatternMatchUtils.simpleMatch(pattern, name)));
			}
			unmatched.forEach((pattern) -> logger.warn(("'%s' in gemini-tools.execution matches no known tool. "
					+ "It still applies to tools that come with a request.")
				.formatted(pattern)));
		};
	}

	/**
	 * Decorates the manager of the advisor's builder, and the manager bean, which an
	 * application calls to resume a turn or to run the loop itself.
	 */
	private record ManagerPostProcessor(ConfigurableListableBeanFactory beanFactory,
			ObjectProvider<ToolExecution> execution) implements BeanPostProcessor {

		private static final String SPRING_AI = "org.springframework.ai.model.tool.autoconfigure.ToolCallingAutoConfiguration";

		@Override
		public Object postProcessAfterInitialization(Object bean, String name) {
			if (bean instanceof ToolCallingAdvisor.Builder<?> builder) {
				this.execution.getObject().applyTo(builder);
			}
			return (bean instanceof ToolCallingManager manager && mayReplace(name))
					? this.execution.getObject().decorate(manager) : bean;
		}

		// The application's own bean stays what it is, unless there are settings to apply
		// and nothing promises its class.
		private boolean mayReplace(String name) {
			if (!this.beanFactory.containsBeanDefinition(name)) {
				return false;
			}
			BeanDefinition definition = this.beanFactory.getMergedBeanDefinition(name);
			return definition.getResolvableType().resolve() == ToolCallingManager.class
					&& (SPRING_AI.equals(definition.getFactoryBeanName())
							|| !this.execution.getObject().rules().isEmpty());
		}

	}

}
