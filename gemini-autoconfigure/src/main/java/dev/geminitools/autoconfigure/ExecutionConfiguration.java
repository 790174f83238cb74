package dev.geminitools.autoconfigure;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientBuilderCustomizer;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.execution.DefaultToolExecutionExceptionProcessor;
import org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.callback.JavaTools;
import dev.geminitools.internal.execution.Budget;
import dev.geminitools.internal.execution.ExecutionRule;
import dev.geminitools.internal.execution.RequestState;
import dev.geminitools.internal.execution.RunningTools;
import dev.geminitools.internal.execution.ToolExecution;
import dev.geminitools.internal.loop.ToolLoopAdvisor;
import dev.geminitools.internal.support.PrivateMembers;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * How tools run.
 */
@Configuration(proxyBeanMethods = false)
class ExecutionConfiguration {

	@Bean
	ToolExecution geminiToolExecution(GeminiToolsProperties properties, JavaTools javaTools, PausedTurns pausedTurns,
			ObjectProvider<GoogleGenAiChatModel> models, ObjectProvider<ToolExecutionExceptionProcessor> processors,
			BeanFactory beanFactory, Environment environment) {
		List<ExecutionRule> rules = new ArrayList<>();
		for (ExecutionProperties entry : properties.getExecution()) {
			rules.add(InvalidSettingException.guard("execution[" + rules.size() + "]", entry::toRule));
		}
		Budget budget = InvalidSettingException.guard("budget",
				() -> new Budget(properties.getBudget().getTokens(), properties.getBudget().getRequests()));
		ConfirmationSettings confirmation = ConfirmationSettings.from(environment);
		// The ChatModel beans are looked up lazily, because they depend on the
		// ToolCallingManager.
		SingletonSupplier<Boolean> allOurs = SingletonSupplier
			.of(() -> models.stream().allMatch(GeminiChatModel.class::isInstance));
		return new ToolExecution(javaTools, rules, budget, () -> confirmation.toRules(beanFactory), pausedTurns,
				() -> ownProcessor(processors), allOurs::obtain);
	}

	private static @Nullable ToolExecutionExceptionProcessor ownProcessor(
			ObjectProvider<ToolExecutionExceptionProcessor> processors) {
		ToolExecutionExceptionProcessor processor = processors.getIfUnique();
		return (processor == null || processor.getClass() == DefaultToolExecutionExceptionProcessor.class) ? null
				: processor;
	}

	@Bean
	RunningTools geminiRunningTools(ToolExecution execution) {
		return execution.running();
	}

	@Bean
	ChatClientBuilderCustomizer geminiToolExecutionCustomizer(ToolExecution execution) {
		return (builder) -> builder.defaultAdvisors(new ToolLoopAdvisor(execution));
	}

	@Bean
	static BeanPostProcessor geminiToolExecutionPostProcessor(ConfigurableListableBeanFactory beanFactory,
			ObjectProvider<ToolExecution> execution) {
		return new ExecutionPostProcessor(beanFactory, execution);
	}

	@Bean
	ToolNameCheck geminiToolNameCheck(ToolExecution execution, ObjectProvider<GeminiToolCallbackResolver> resolvers,
			Environment environment) {
		return new ToolNameCheck(execution.rules(), ConfirmationSettings.from(environment).tools(), resolvers);
	}

	/**
	 * Gives the {@link ToolExecution} bean to each Gemini model, including one that the
	 * application builds itself. Decorates the manager in
	 * {@code ToolCallingAdvisor.Builder}, and the {@link ToolCallingManager} bean, which
	 * an application calls to resume a turn or to run the loop itself.
	 */
	private record ExecutionPostProcessor(ConfigurableListableBeanFactory beanFactory,
			ObjectProvider<ToolExecution> execution) implements BeanPostProcessor {

		private static final String SPRING_AI = "org.springframework.ai.model.tool.autoconfigure.ToolCallingAutoConfiguration";

		// Before initialization, so that no AOP proxy hides the GeminiChatModel yet.
		@Override
		public Object postProcessBeforeInitialization(Object bean, String name) {
			if (bean instanceof GeminiChatModel model) {
				giveExecutionTo(model);
			}
			return bean;
		}

		private void giveExecutionTo(ChatModel model) {
			RequestState state = RequestState.in(model.getOptions());
			if (state != null) {
				state.use(this.execution.getObject());
			}
		}

		@Override
		public Object postProcessAfterInitialization(Object bean, String name) {
			// A ChatModel of the application's may wrap a Gemini model that is no bean.
			// AOP proxies are skipped, because getOptions() on one could create a scoped
			// bean too early.
			if (bean instanceof ChatModel wrapper && !AopUtils.isAopProxy(bean)) {
				giveExecutionTo(wrapper);
			}
			if (bean instanceof ToolCallingAdvisor.Builder<?> builder) {
				builder.toolCallingManager(
						this.execution.getObject().decorate(PrivateMembers.BUILDER_MANAGER.get(builder), false));
			}
			if (!(bean instanceof ToolCallingManager manager) || !this.beanFactory.containsBeanDefinition(name)) {
				return bean;
			}
			// Only a bean declared as ToolCallingManager is decorated. One declared with
			// its own class may be injected as that class.
			BeanDefinition definition = this.beanFactory.getMergedBeanDefinition(name);
			return (definition.getResolvableType().resolve() == ToolCallingManager.class)
					? this.execution.getObject().decorate(manager, SPRING_AI.equals(definition.getFactoryBeanName()))
					: bean;
		}

	}

}
