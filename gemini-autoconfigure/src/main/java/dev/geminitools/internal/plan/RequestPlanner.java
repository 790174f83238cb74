package dev.geminitools.internal.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.Tool;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.capability.LearnedRepair;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.declaration.ToolDeclarations;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.history.History;
import dev.geminitools.internal.history.HistoryCache;
import dev.geminitools.internal.history.HistoryRules;
import dev.geminitools.internal.support.WeightedCache;
import dev.geminitools.internal.wire.SpringAiMapping;
import dev.geminitools.tool.BuiltinTool;
import dev.geminitools.tool.BuiltinTools;

/**
 * Makes the {@link RequestPlan} of an attempt, and refuses one that cannot work.
 */
public final class RequestPlanner {

	private static final Log logger = LogFactory.getLog(RequestPlanner.class);

	private static final int CACHED_MODELS = 256;

	private final SpringAiMapping springAi;

	private final WeightedCache<String, GeminiCapabilities> capabilities = new WeightedCache<>(CACHED_MODELS,
			(model, flags) -> 1);

	private final PlanSettings settings;

	private final ToolDeclarations declarations;

	private final OutputPlanner outputs;

	private final LearnedRepairs learned = new LearnedRepairs();

	private final AcceptedRequests accepted = new AcceptedRequests();

	private final HistoryCache historyCache = new HistoryCache();

	private final DescribedBounds describedBounds = new DescribedBounds();

	private final AtomicBoolean warnedOfLostToolMessages = new AtomicBoolean();

	public RequestPlanner(SpringAiMapping springAi, PlanSettings settings) {
		this.springAi = springAi;
		this.settings = settings;
		this.declarations = new ToolDeclarations(settings.postProcessor());
		this.outputs = new OutputPlanner(settings.postProcessor());
	}

	public GeminiCapabilities capabilitiesOf(String model) {
		GeminiCapabilities configured = this.capabilities.get(model,
				() -> GeminiCapabilities.of(model, this.settings.backend(), this.settings.overrides()));
		return repaired(configured, this.learned.about(configured.model()));
	}

	private static GeminiCapabilities repaired(GeminiCapabilities capabilities, Set<RefusalRepair> repairs) {
		GeminiCapabilities repaired = capabilities;
		for (RefusalRepair repair : repairs) {
			repaired = repair.applyTo(repaired);
		}
		return repaired;
	}

	AcceptedRequests accepted() {
		return this.accepted;
	}

	LearnedRepairs learned() {
		return this.learned;
	}

	public List<LearnedRepair> learnedRepairs() {
		return this.learned.all();
	}

	// The other models to try, in order. There are none with cached content, which
	// belongs to one model.
	Deque<String> fallbacksOf(GeminiPrompt prompt) {
		GoogleGenAiChatOptions options = prompt.options();
		boolean cached = Boolean.TRUE.equals(options.getUseCachedContent()) && options.getCachedContentName() != null;
		if (cached || this.settings.fallbackModels().isEmpty()) {
			return new ArrayDeque<>(0);
		}
		Map<String, String> byId = new LinkedHashMap<>();
		this.settings.fallbackModels().forEach((model) -> byId.putIfAbsent(capabilitiesOf(model).model(), model));
		byId.remove(capabilitiesOf(Objects.requireNonNull(options.getModel())).model());
		return new ArrayDeque<>(byId.values());
	}

	public ToolDeclaration declare(ToolCallback tool, GeminiCapabilities capabilities) {
		return fit(this.declarations.declare(tool), this.settings.validateArguments(), capabilities);
	}

	public List<Tool> toolsForCache(GeminiPrompt prompt) {
		GoogleGenAiChatModel.GeminiRequest options = options(prompt);
		Toolset toolset = toolset(OfferedTools.of(prompt.options(), null), null, capabilitiesOf(options.modelName()));
		return new DeclaredTools(toolset.functions(), builtins(prompt, options).values(), false).toSdkTools();
	}

	public Combination combination(GeminiPrompt prompt, boolean functions) {
		GoogleGenAiChatModel.GeminiRequest options = options(prompt);
		GeminiCapabilities capabilities = capabilitiesOf(options.modelName());
		ThinkingLevels.check(options.config(), capabilities);
		return combination(options, capabilities, functions, builtins(prompt, options));
	}

	RequestPlan plan(GeminiPrompt prompt, Set<RefusalRepair> repairs) {
		GoogleGenAiChatModel.GeminiRequest options = options(prompt);
		GeminiCapabilities capabilities = repaired(capabilitiesOf(options.modelName()), repairs);
		List<ToolCallback> functions = OfferedTools.of(prompt.options(), this.settings.toolCallingManager());
		Map<String, BuiltinTool> builtins = builtins(prompt, options);
		Combination combination = combination(options, capabilities, !functions.isEmpty(), builtins);
		OutputPlan output = this.outputs.plan(prompt.options(), prompt.output(), prompt.userText(), combination);
		combination.check(output.mode());
		Toolset toolset = toolset(functions, output.answerFunction(), capabilities);
		boolean firstRound = prompt.earlierRounds().stream().noneMatch(ToolResponseMessage.class::isInstance);
		FunctionChoice choice = FunctionChoice.of(prompt.options().getToolChoice(), toolset, firstRound);
		History history = History.of(prompt.messagesFor(output),
				new HistoryRules(capabilities, repairs.contains(RefusalRepair.INVALID_SIGNATURE),
						combination.cachedContent(), repairs.contains(RefusalRepair.REFUSED_MEDIA)),
				toolset, this.historyCache);
		if (history.lostToolMessages() && !this.warnedOfLostToolMessages.getAndSet(true)) {
			logger
				.warn("A tool call or its result is missing from the current turn, so a stand-in is sent. A chat memory "
						+ "inside the tool loop is probably losing tool messages: use one that keeps them, or order its "
						+ "advisor before the tool advisor. This is logged once.");
		}
		DeclaredTools declared = DeclaredTools.NONE;
		boolean serverSide = serverSideInvocations(prompt.options(), combination,
				(!builtins.isEmpty() && !toolset.functions().isEmpty()) || history.hasServerSideParts());
		if (combination.cachedContent()) {
			requireNothingThatBelongsInTheCache(capabilities, history, choice);
		}
		else {
			declared = new DeclaredTools(toolset.functions(), builtins.values(), serverSide);
		}
		GenerateContentConfig config = this.settings.generation()
			.complete(options.config(), prompt.options(), capabilities);
		return new RequestPlan(options.modelName(), config, capabilities, toolset, declared, output,
				responseSchema(output, capabilities), choice, history,
				this.settings.timeouts().of(config, capabilities));
	}

	private GoogleGenAiChatModel.GeminiRequest options(GeminiPrompt prompt) {
		return this.springAi.options(this.settings.generation().withOneThinkingOption(prompt.options()));
	}

	private Toolset toolset(List<ToolCallback> functions, @Nullable ToolDeclaration answerFunction,
			GeminiCapabilities capabilities) {
		Toolset toolset = new Toolset(functions, this.declarations);
		if (answerFunction != null) {
			toolset.addAnswerFunction(answerFunction);
		}
		if (this.learned.knowsSchemas() || !capabilities.has(Capability.BOUNDS_IN_SCHEMAS)) {
			toolset.replaceDeclarations((function) -> fit(function, function.equals(toolset.answerFunction())
					? this.settings.validateOutput() : this.settings.validateArguments(), capabilities));
		}
		return toolset;
	}

	private ToolDeclaration fit(ToolDeclaration function, boolean checked, GeminiCapabilities capabilities) {
		return describesBounds(function.schema().json(), checked, capabilities) ? this.describedBounds.of(function)
				: function;
	}

	private @Nullable String responseSchema(OutputPlan output, GeminiCapabilities capabilities) {
		String schema = output.responseSchema();
		boolean checked = this.settings.validateOutput() && output.schema() != null;
		return (schema != null && describesBounds(schema, checked, capabilities))
				? this.describedBounds.of(schema).json() : schema;
	}

	// Whether a schema's bounds move into its descriptions. Gemini then no longer
	// enforces them, so unless the starter checks the value, only an override of the flag
	// does this.
	private boolean describesBounds(String schema, boolean checked, GeminiCapabilities capabilities) {
		if (capabilities.isOverridden(Capability.BOUNDS_IN_SCHEMAS)) {
			return !capabilities.has(Capability.BOUNDS_IN_SCHEMAS);
		}
		return checked && (!capabilities.has(Capability.BOUNDS_IN_SCHEMAS) || this.learned.isTooComplex(schema));
	}

	private static void requireNothingThatBelongsInTheCache(GeminiCapabilities capabilities, History history,
			FunctionChoice choice) {
		if (history.systemInstruction() != null) {
			throw new GeminiCombinationException(capabilities.model(), "a system message beside cached content", null,
					"Put the instruction in the cache, or turn off use-cached-content for this request.");
		}
		if (choice.mode() != null && choice.mode() != GoogleGenAiChatOptions.ToolChoice.Mode.AUTO) {
			throw new GeminiCombinationException(capabilities.model(), "a tool choice beside cached content", null,
					"Put the choice in the cache's toolConfig, or turn off use-cached-content for this request.");
		}
	}

	private Combination combination(GoogleGenAiChatModel.GeminiRequest options, GeminiCapabilities capabilities,
			boolean functions, Map<String, BuiltinTool> builtins) {
		return new Combination(capabilities, functions, builtins.keySet(), options.config().cachedContent().isPresent(),
				this.settings.toolsInCache());
	}

	// One built-in tool of each kind. The request's replaces the configured one.
	private Map<String, BuiltinTool> builtins(GeminiPrompt prompt, GoogleGenAiChatModel.GeminiRequest options) {
		List<BuiltinTool> all = new ArrayList<>();
		options.config()
			.tools()
			.ifPresent((tools) -> tools.forEach((tool) -> all.add(BuiltinTools.fromJson(tool.toJson()))));
		all.addAll(this.settings.builtins());
		all.addAll(prompt.builtins());
		Map<String, BuiltinTool> byKind = new LinkedHashMap<>();
		all.forEach((builtin) -> byKind.put(builtin.kind(), builtin));
		return byKind;
	}

	private boolean serverSideInvocations(GoogleGenAiChatOptions options, Combination combination, boolean needed) {
		GeminiCapabilities capabilities = combination.capabilities();
		boolean asked = Boolean.TRUE.equals(options.getIncludeServerSideToolInvocations());
		if (capabilities.has(Capability.SERVER_SIDE_TOOL_INVOCATIONS)) {
			return asked || needed;
		}
		if (asked && !combination.builtins().isEmpty() && capabilities.backend() != GeminiBackend.VERTEX_AI) {
			throw new GeminiCombinationException(capabilities.model(),
					"built-in tools with server-side tool invocations",
					Capability.SERVER_SIDE_TOOL_INVOCATIONS.propertyName(),
					"Turn off spring.ai.google.genai.chat.include-server-side-tool-invocations, or use Gemini 3 or newer.");
		}
		return false;
	}

}
