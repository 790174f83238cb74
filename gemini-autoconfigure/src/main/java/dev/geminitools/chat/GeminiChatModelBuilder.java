package dev.geminitools.chat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.google.genai.Client;
import com.google.genai.types.GenerateContentConfig;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.retry.RetryUtils;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.util.Assert;

import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.ModelOverride;
import dev.geminitools.internal.plan.ConfigCustomizers;
import dev.geminitools.internal.plan.GenerationOptions;
import dev.geminitools.internal.plan.PlanSettings;
import dev.geminitools.internal.plan.Timeouts;
import dev.geminitools.internal.transport.Retries;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.tool.BuiltinTool;

/**
 * Builds a {@link GeminiChatModel}. The defaults are those of the {@code gemini-tools}
 * properties.
 *
 * @since 0.1.0
 * @see GeminiChatModel#builder(Client)
 */
public final class GeminiChatModelBuilder {

	final Client client;

	GoogleGenAiChatOptions options = GoogleGenAiChatOptions.builder().build();

	@Nullable ToolCallingManager toolCallingManager;

	GeminiSchemaPostProcessor schemaPostProcessor = new GeminiSchemaPostProcessor();

	List<ModelOverride> modelOverrides = List.of();

	List<BuiltinTool> builtinTools = List.of();

	boolean validateArguments = true;

	boolean validateOutput = true;

	int maxCorrections = 2;

	ChatOptions chosenOptions = ChatOptions.builder().build();

	private ConfigCustomizers configCustomizers = ConfigCustomizers.NONE;

	boolean toolsInCache;

	List<String> fallbackModels = List.of();

	@Nullable Duration timeout;

	Duration maxRetryWait = Duration.ofSeconds(90);

	RetryPolicy retryPolicy = RetryUtils.DEFAULT_RETRY_TEMPLATE.getRetryPolicy();

	IntPredicate transientStatus = Retries::isTransient;

	ObservationRegistry observationRegistry = ObservationRegistry.NOOP;

	Supplier<@Nullable MeterRegistry> meterRegistry = () -> null;

	@Nullable Executor streamExecutor;

	GeminiChatModelBuilder(Client client) {
		Assert.notNull(client, "'client' must not be null");
		this.client = client;
	}

	public GeminiChatModelBuilder options(GoogleGenAiChatOptions options) {
		this.options = options;
		return this;
	}

	/**
	 * Say which model, temperature and top-p were chosen. Built options cannot tell
	 * {@code gemini-2.5-flash}, 0.7 and 1.0 from Spring AI's defaults, so those values
	 * count only when they are set here.
	 * @param chosenOptions portable options, which have no defaults
	 * @return this builder
	 */
	public GeminiChatModelBuilder chosenOptions(ChatOptions chosenOptions) {
		this.chosenOptions = chosenOptions;
		return this;
	}

	/**
	 * Add customizers of the SDK's options, which apply to every request.
	 * @param customizers the customizers, which run in order after those added before
	 * @return this builder
	 */
	public GeminiChatModelBuilder configCustomizers(GeminiConfigCustomizer... customizers) {
		this.configCustomizers = this.configCustomizers.and(
				new ConfigCustomizers(Stream
					.of(customizers).<Consumer<GenerateContentConfig
							.Builder>>map((customizer) -> customizer::customize)
					.toList()));
		return this;
	}

	/**
	 * Set whether cached content declares the tools of the requests that use it.
	 * @param toolsInCache {@code true} to leave them undeclared, and yet check and run
	 * them
	 * @return this builder
	 * @see GeminiChatModel#toolsForCache(List)
	 */
	public GeminiChatModelBuilder toolsInCache(boolean toolsInCache) {
		this.toolsInCache = toolsInCache;
		return this;
	}

	/**
	 * Set the models to try, in order, when a request's model is overloaded.
	 * @param fallbackModels their names
	 * @return this builder
	 */
	public GeminiChatModelBuilder fallbackModels(List<String> fallbackModels) {
		List<String> names = fallbackModels.stream().map(String::strip).distinct().toList();
		names.forEach((name) -> Assert.isTrue(name.matches("[^\\s,*\\[\\]\"']+"),
				() -> "each entry must be one model's name, such as gemini-3.6-flash, not '" + name + "'"));
		this.fallbackModels = names;
		return this;
	}

	/**
	 * Set the manager that says which functions a request offers.
	 * @param toolCallingManager the manager; without one, the options' callbacks are
	 * offered
	 * @return this builder
	 */
	public GeminiChatModelBuilder toolCallingManager(ToolCallingManager toolCallingManager) {
		this.toolCallingManager = toolCallingManager;
		return this;
	}

	public GeminiChatModelBuilder schemaPostProcessor(GeminiSchemaPostProcessor schemaPostProcessor) {
		this.schemaPostProcessor = schemaPostProcessor;
		return this;
	}

	public GeminiChatModelBuilder modelOverrides(List<ModelOverride> modelOverrides) {
		this.modelOverrides = List.copyOf(modelOverrides);
		return this;
	}

	/**
	 * Set the built-in tools that every request offers.
	 * @param builtinTools the tools
	 * @return this builder
	 */
	public GeminiChatModelBuilder builtinTools(List<BuiltinTool> builtinTools) {
		this.builtinTools = List.copyOf(builtinTools);
		return this;
	}

	public GeminiChatModelBuilder validateArguments(boolean validateArguments) {
		this.validateArguments = validateArguments;
		return this;
	}

	public GeminiChatModelBuilder validateOutput(boolean validateOutput) {
		this.validateOutput = validateOutput;
		return this;
	}

	public GeminiChatModelBuilder maxCorrections(int maxCorrections) {
		Assert.isTrue(maxCorrections >= 0, () -> "max-corrections must be 0 or more, not " + maxCorrections);
		this.maxCorrections = maxCorrections;
		return this;
	}

	/**
	 * Set the limit on each attempt of a call, and on the wait for each chunk of a
	 * stream.
	 * @param timeout at least a millisecond; by default 5 minutes, or 20 for Gemini 4 and
	 * the Flex tier
	 * @return this builder
	 */
	public GeminiChatModelBuilder timeout(Duration timeout) {
		Assert.isTrue(timeout.toMillis() > 0,
				() -> "timeout must be a positive duration, such as 90s or 5m, not " + timeout);
		this.timeout = timeout;
		return this;
	}

	/**
	 * Set the limit on all waits between the retries of one request, together.
	 * @param maxRetryWait zero or more
	 * @return this builder
	 */
	public GeminiChatModelBuilder maxRetryWait(Duration maxRetryWait) {
		Assert.isTrue(!maxRetryWait.isNegative(),
				() -> "max-retry-wait must be a duration of zero or more, such as 90s, not " + maxRetryWait);
		this.maxRetryWait = maxRetryWait;
		return this;
	}

	/**
	 * Set how often and how soon transient failures are retried.
	 * @param retryPolicy the policy, which is asked about {@link TransientAiException}s
	 * only
	 * @return this builder
	 */
	public GeminiChatModelBuilder retryPolicy(RetryPolicy retryPolicy) {
		this.retryPolicy = retryPolicy;
		return this;
	}

	/**
	 * Set which HTTP errors are transient.
	 * @param transientStatus a test of the status code; by default 408, 429 and most 5xx
	 * pass
	 * @return this builder
	 */
	public GeminiChatModelBuilder transientStatus(IntPredicate transientStatus) {
		this.transientStatus = transientStatus;
		return this;
	}

	public GeminiChatModelBuilder observationRegistry(ObservationRegistry observationRegistry) {
		this.observationRegistry = observationRegistry;
		return this;
	}

	/**
	 * Set where corrections, retries and refusals are counted.
	 * @param meterRegistry asked each time there is something to count; may give
	 * {@code null}
	 * @return this builder
	 */
	public GeminiChatModelBuilder meterRegistry(Supplier<@Nullable MeterRegistry> meterRegistry) {
		this.meterRegistry = meterRegistry;
		return this;
	}

	/**
	 * Set the threads that streams are read on. Each open stream blocks one.
	 * @param streamExecutor the executor; by default, a pool that grows as needed
	 * @return this builder
	 */
	public GeminiChatModelBuilder streamExecutor(Executor streamExecutor) {
		this.streamExecutor = streamExecutor;
		return this;
	}

	public GeminiChatModel build() {
		return new GeminiChatModel(this);
	}

	PlanSettings planSettings() {
		GeminiBackend backend = this.client.vertexAI() ? GeminiBackend.VERTEX_AI : GeminiBackend.DEVELOPER_API;
		return new PlanSettings(backend, this.modelOverrides, this.builtinTools, this.toolCallingManager,
				this.schemaPostProcessor, new GenerationOptions(this.options, this.configCustomizers),
				Timeouts.of(this.timeout, this.client), this.validateArguments, this.validateOutput, this.toolsInCache,
				this.fallbackModels);
	}

}
