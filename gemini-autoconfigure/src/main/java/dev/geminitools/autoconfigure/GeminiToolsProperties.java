package dev.geminitools.autoconfigure;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.convert.DurationUnit;

import dev.geminitools.output.OutputMode;

/**
 * The {@code gemini-tools} settings.
 *
 * @since 0.1.0
 */
@ConfigurationProperties(prefix = "gemini-tools", ignoreUnknownFields = false)
public class GeminiToolsProperties {

	/**
	 * Whether to use this starter's chat model and tool resolver in place of Spring AI's.
	 */
	private boolean enabled = true;

	/**
	 * Names or patterns of the tools to offer on every request. "*" offers all. None by
	 * default.
	 */
	private List<String> include = new ArrayList<>();

	/**
	 * Capability flags for models that match a pattern. Later entries win, flag by flag.
	 * None by default.
	 */
	private List<ModelProperties> models = new ArrayList<>();

	/**
	 * Whether to check each call's arguments against the tool's schema before it runs.
	 */
	private boolean validateArguments = true;

	/**
	 * Times that the model is asked again after a bad call or answer.
	 */
	private int maxCorrections = 2;

	/**
	 * Address of a gateway or a mock, without the API version. Google's own by default.
	 */
	private @Nullable String baseUrl;

	/**
	 * Limit on each attempt of a call, and on the wait for each chunk of a stream. A bare
	 * number is seconds. Unless it is set, it is 20 minutes for Gemini 4 and the Flex
	 * tier.
	 */
	@DurationUnit(ChronoUnit.SECONDS)
	private Duration timeout = Duration.ofMinutes(5);

	private boolean timeoutSet;

	/**
	 * Models to try, in order, when a request's model is overloaded. None by default.
	 */
	private List<String> fallbackModels = new ArrayList<>();

	/**
	 * Whether cached content declares the tools of the requests that use it.
	 */
	private boolean toolsInCache = false;

	/**
	 * Limit on all waits between the retries of one request, together. A bare number is
	 * seconds.
	 */
	@DurationUnit(ChronoUnit.SECONDS)
	private Duration maxRetryWait = Duration.ofSeconds(90);

	/**
	 * Headers to add to every request, for a gateway. None by default.
	 */
	private Map<String, String> headers = new LinkedHashMap<>();

	/**
	 * How the tools that match a pattern run. Later entries win, setting by setting. None
	 * by default.
	 */
	private List<ExecutionProperties> execution = new ArrayList<>();

	@NestedConfigurationProperty
	private BuiltinToolProperties builtin = new BuiltinToolProperties();

	@NestedConfigurationProperty
	private ApprovalProperties approvals = new ApprovalProperties();

	@NestedConfigurationProperty
	private GenerationProperties generation = new GenerationProperties();

	private Budget budget = new Budget();

	private Output output = new Output();

	private Schema schema = new Schema();

	public boolean isEnabled() {
		return this.enabled;
	}

	public void setEnabled(boolean enabled) {
		this.enabled = enabled;
	}

	public List<String> getInclude() {
		return this.include;
	}

	public void setInclude(List<String> include) {
		this.include = include;
	}

	public List<ModelProperties> getModels() {
		return this.models;
	}

	public void setModels(List<ModelProperties> models) {
		this.models = models;
	}

	public boolean isValidateArguments() {
		return this.validateArguments;
	}

	public void setValidateArguments(boolean validateArguments) {
		this.validateArguments = validateArguments;
	}

	public int getMaxCorrections() {
		return this.maxCorrections;
	}

	public void setMaxCorrections(int maxCorrections) {
		this.maxCorrections = maxCorrections;
	}

	public @Nullable String getBaseUrl() {
		return this.baseUrl;
	}

	public void setBaseUrl(@Nullable String baseUrl) {
		this.baseUrl = baseUrl;
	}

	public Duration getTimeout() {
		return this.timeout;
	}

	public void setTimeout(Duration timeout) {
		this.timeout = timeout;
		this.timeoutSet = true;
	}

	boolean hasTimeout() {
		return this.timeoutSet;
	}

	public List<String> getFallbackModels() {
		return this.fallbackModels;
	}

	public void setFallbackModels(List<String> fallbackModels) {
		this.fallbackModels = fallbackModels;
	}

	public boolean isToolsInCache() {
		return this.toolsInCache;
	}

	public void setToolsInCache(boolean toolsInCache) {
		this.toolsInCache = toolsInCache;
	}

	public Duration getMaxRetryWait() {
		return this.maxRetryWait;
	}

	public void setMaxRetryWait(Duration maxRetryWait) {
		this.maxRetryWait = maxRetryWait;
	}

	public Map<String, String> getHeaders() {
		return this.headers;
	}

	public void setHeaders(Map<String, String> headers) {
		this.headers = headers;
	}

	public List<ExecutionProperties> getExecution() {
		return this.execution;
	}

	public void setExecution(List<ExecutionProperties> execution) {
		this.execution = execution;
	}

	public BuiltinToolProperties getBuiltin() {
		return this.builtin;
	}

	// Binding an empty YAML section needs a setter.
	public void setBuiltin(BuiltinToolProperties builtin) {
		this.builtin = builtin;
	}

	public ApprovalProperties getApprovals() {
		return this.approvals;
	}

	public void setApprovals(ApprovalProperties approvals) {
		this.approvals = approvals;
	}

	public GenerationProperties getGeneration() {
		return this.generation;
	}

	public void setGeneration(GenerationProperties generation) {
		this.generation = generation;
	}

	public Budget getBudget() {
		return this.budget;
	}

	public void setBudget(Budget budget) {
		this.budget = budget;
	}

	public Output getOutput() {
		return this.output;
	}

	public void setOutput(Output output) {
		this.output = output;
	}

	public Schema getSchema() {
		return this.schema;
	}

	public void setSchema(Schema schema) {
		this.schema = schema;
	}

	public static class Budget {

		/**
		 * Tokens after which a ChatClient request sends nothing more and starts no tool.
		 * Unlimited by default.
		 */
		private @Nullable Long tokens;

		/**
		 * Requests to Gemini that one ChatClient request may send. Unlimited by default.
		 */
		private @Nullable Integer requests;

		public @Nullable Long getTokens() {
			return this.tokens;
		}

		public void setTokens(@Nullable Long tokens) {
			this.tokens = tokens;
		}

		public @Nullable Integer getRequests() {
			return this.requests;
		}

		public void setRequests(@Nullable Integer requests) {
			this.requests = requests;
		}

	}

	public static class Output {

		/**
		 * How a plain entity() call asks for its typed answer.
		 */
		private OutputMode mode = OutputMode.PROMPTED;

		/**
		 * Whether to check typed answers against their schema and their type.
		 */
		private boolean validate = true;

		public OutputMode getMode() {
			return this.mode;
		}

		public void setMode(OutputMode mode) {
			this.mode = mode;
		}

		public boolean isValidate() {
			return this.validate;
		}

		public void setValidate(boolean validate) {
			this.validate = validate;
		}

	}

	public static class Schema {

		/**
		 * Levels of nested properties that are sent. Deeper ones are cut.
		 */
		private int maxDepth = 15;

		public int getMaxDepth() {
			return this.maxDepth;
		}

		public void setMaxDepth(int maxDepth) {
			this.maxDepth = maxDepth;
		}

	}

}
