package dev.geminitools.autoconfigure;

import java.util.ArrayList;
import java.util.List;

import com.google.genai.Client;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.observation.ChatModelObservationConvention;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiChatAutoConfiguration;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiChatProperties;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.retry.autoconfigure.SpringAiRetryProperties;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.DependsOn;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.util.StringUtils;

import dev.geminitools.capability.ModelOverride;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.chat.GeminiChatModelBuilderCustomizer;
import dev.geminitools.chat.GeminiConfigCustomizer;
import dev.geminitools.internal.transport.Retries;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.SchemaRule;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * Auto-configuration for {@link GeminiChatModel} and its client. It runs before Spring
 * AI's, which backs off and still binds the options.
 *
 * @since 0.1.0
 */
@AutoConfiguration(before = GoogleGenAiChatAutoConfiguration.class, after = GeminiToolResolverAutoConfiguration.class)
@Conditional(OnGeminiToolsCondition.class)
@EnableConfigurationProperties(GeminiToolsProperties.class)
@Import({ ClientConfiguration.class, ChatClientConfiguration.class, ExecutionConfiguration.class,
		ApprovalConfiguration.class })
public final class GeminiChatAutoConfiguration {

	// A condition of Spring AI's asks for the chat model bean before any properties are
	// bound. The client and the model depend on this bean, which is not defined by then,
	// so that lookup fails before it creates either.
	static final String DEFINED_AFTER_SPRING_AI = "dev.geminitools.autoconfigure.GeminiCachedContentAutoConfiguration";

	@Bean
	@ConditionalOnMissingBean
	GeminiSchemaPostProcessor geminiSchemaPostProcessor(GeminiToolsProperties properties,
			ObjectProvider<SchemaRule> rules) {
		List<SchemaRule> ordered = rules.orderedStream().toList();
		return InvalidSettingException.guard("schema.max-depth",
				() -> new GeminiSchemaPostProcessor(properties.getSchema().getMaxDepth(), ordered));
	}

	@Bean
	@ConditionalOnMissingBean(GoogleGenAiChatModel.class)
	@DependsOn(DEFINED_AFTER_SPRING_AI)
	GeminiChatModel googleGenAiChatModel(Client googleGenAiClient, GoogleGenAiChatProperties chat,
			GeminiToolsProperties properties, GeminiSchemaPostProcessor postProcessor,
			ObjectProvider<ToolCallingManager> toolCallingManager, ObjectProvider<RetryTemplate> retryTemplate,
			ObjectProvider<SpringAiRetryProperties> retry, ObjectProvider<ObservationRegistry> observationRegistry,
			ObjectProvider<ChatModelObservationConvention> observationConvention,
			ObjectProvider<MeterRegistry> meterRegistry, ObjectProvider<GeminiChatModelBuilderCustomizer> customizers,
			ObjectProvider<GeminiConfigCustomizer> configCustomizers) {
		GeminiChatModelBuilder builder = GeminiChatModel.builder(googleGenAiClient)
			.options(chat.toOptions())
			.chosenOptions(ChatOptions.builder()
				.model(modelOf(chat))
				.temperature(chat.getTemperature())
				.topP(chat.getTopP())
				.build())
			.schemaPostProcessor(postProcessor)
			.meterRegistry(meterRegistry::getIfUnique);
		apply(properties, builder);
		apply(properties.getGeneration(), chat, builder);
		configCustomizers.orderedStream().forEach(builder::configCustomizers);
		toolCallingManager.ifAvailable(builder::toolCallingManager);
		retryTemplate.ifUnique((template) -> builder.retryPolicy(template.getRetryPolicy()));
		retry.ifUnique((codes) -> builder.transientStatus((status) -> isTransient(status, codes)));
		observationRegistry.ifUnique(builder::observationRegistry);
		customizers.orderedStream().forEach((customizer) -> customizer.customize(builder));
		GeminiChatModel model = builder.build();
		observationConvention.ifAvailable(model::setObservationConvention);
		return model;
	}

	private static void apply(GeminiToolsProperties properties, GeminiChatModelBuilder builder) {
		List<ModelOverride> overrides = new ArrayList<>();
		for (ModelProperties model : properties.getModels()) {
			overrides.add(InvalidSettingException.guard("models[" + overrides.size() + "]", model::toOverride));
		}
		builder.modelOverrides(overrides)
			.builtinTools(properties.getBuiltin().toTools())
			.toolsInCache(properties.isToolsInCache())
			.validateArguments(properties.isValidateArguments())
			.validateOutput(properties.getOutput().isValidate());
		InvalidSettingException.guard("max-corrections", () -> builder.maxCorrections(properties.getMaxCorrections()));
		InvalidSettingException.guard("fallback-models", () -> builder.fallbackModels(properties.getFallbackModels()));
		if (properties.hasTimeout()) {
			InvalidSettingException.guard("timeout", () -> builder.timeout(properties.getTimeout()));
		}
		InvalidSettingException.guard("max-retry-wait", () -> builder.maxRetryWait(properties.getMaxRetryWait()));
	}

	private static void apply(GenerationProperties generation, GoogleGenAiChatProperties chat,
			GeminiChatModelBuilder builder) {
		if (generation.getThinkingLevel() != null
				&& (chat.getThinkingLevel() != null || chat.getThinkingBudget() != null)) {
			throw new InvalidSettingException(
					"gemini-tools.generation.thinking-level is set beside a thinking-level or thinking-budget under spring.ai.google.genai.chat.",
					"Keep only one of them.");
		}
		if (!generation.isEmpty()) {
			builder.configCustomizers(generation::applyTo);
		}
	}

	private static @Nullable String modelOf(GoogleGenAiChatProperties chat) {
		String model = chat.getModel();
		if (StringUtils.hasText(model) && !model.strip().matches("[!-~&&[^,*\"'{}]]+")) {
			throw new InvalidSettingException(
					"spring.ai.google.genai.chat.model is not one model's name: '" + model + "'.",
					"Write the name that the API uses, without quotes in a properties file, such as gemini-3.8-flash. A placeholder needs its variable set. Further models go in gemini-tools.fallback-models.");
		}
		return model;
	}

	private static boolean isTransient(int status, SpringAiRetryProperties retry) {
		if (retry.getOnHttpCodes().contains(status)) {
			return true;
		}
		return !retry.getExcludeOnHttpCodes().contains(status)
				&& (Retries.isTransient(status) || (retry.isOnClientErrors() && status >= 400 && status < 500));
	}

	@Bean
	static ConfigurationPropertiesBindHandlerAdvisor geminiSettingValues() {
		return SettingValues::new;
	}

	// Runs before any bean is made, because a misplaced API key would otherwise be
	// reported as a missing one.
	@Bean
	static BeanFactoryPostProcessor geminiMisplacedSettingsCheck(Environment environment) {
		return (beanFactory) -> MisplacedSettings.check(environment);
	}

	@Bean
	StartupReport geminiStartupReport(GeminiToolsProperties properties, ObjectProvider<GoogleGenAiChatModel> models,
			ObjectProvider<GeminiToolCallbackResolver> resolver) {
		return new StartupReport(properties, models, resolver);
	}

}
