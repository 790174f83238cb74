package dev.geminitools.internal.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.capability.ModelOverride;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.declaration.ToolDeclarations;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.history.History;
import dev.geminitools.internal.support.ContentCache;
import dev.geminitools.internal.wire.SpringAiMapping;
import dev.geminitools.tool.BuiltinTool;
import dev.geminitools.tool.BuiltinTools;

/**
 * Decides everything about a request, and refuses one that cannot work.
 */
public final class RequestPlanner {

	private static final int CACHED_MODELS = 256;

	private final SpringAiMapping springAi;

	private final ContentCache<String, GeminiCapabilities> capabilities = new ContentCache<>(CACHED_MODELS);

	private final GeminiBackend backend;

	private final List<ModelOverride> overrides;

	private final List<BuiltinTool> configuredBuiltins;

	private final @Nullable ToolCallingManager toolCallingManager;

	private final ToolDeclarations declarations;

	private final OutputPlanner outputs;

	private final Duration timeout;

	public RequestPlanner(SpringAiMapping springAi, PlanSettings settings) {
		this.springAi = springAi;
		this.backend = settings.backend();
		this.overrides = settings.overrides();
		this.configuredBuiltins = settings.builtins();
		this.toolCallingManager = settings.toolCallingManager();
		this.declarations = new ToolDeclarations(settings.postProcessor());
		this.outputs = new OutputPlanner(settings.postProcessor());
		this.timeout = settings.timeout();
	}

	public GeminiCapabilities capabilitiesOf(String model) {
		return this.capabilities.get(model, model.length(),
				() -> GeminiCapabilities.of(model, this.backend, this.overrides));
	}

	public ToolDeclaration declare(ToolCallback tool) {
		return this.declarations.declare(tool);
	}

	public Combination combination(GeminiPrompt prompt, boolean functions) {
		GoogleGenAiChatModel.GeminiRequest options = this.springAi.options(prompt.options());
		return combination(options, functions, builtins(prompt, options));
	}

	public RequestPlan plan(GeminiPrompt prompt) {
		GoogleGenAiChatModel.GeminiRequest options = this.springAi.options(prompt.options());
		List<ToolCallback> functions = OfferedTools.of(prompt.options(), this.toolCallingManager);
		Map<String, BuiltinTool> builtins = builtins(prompt, options);
		Combination combination = combination(options, !functions.isEmpty(), builtins);
		OutputPlan output = this.outputs.plan(prompt.options(), prompt.output(), prompt.userText(), combination);
		combination.check(output.mode());
		Toolset toolset = new Toolset(functions, this.declarations);
		if (output.answerFunction() != null) {
			toolset.addAnswerFunction(output.answerFunction());
		}
		boolean firstRound = prompt.earlierRounds().stream().noneMatch(ToolResponseMessage.class::isInstance);
		FunctionChoice choice = FunctionChoice.of(prompt.options().getToolChoice(), toolset, firstRound);
		History history = History.of(prompt.messagesWith(output.instruction()), combination.capabilities(), toolset,
				this.springAi::media);
		if (combination.cachedContent() && history.systemInstruction() != null) {
			throw new GeminiCombinationException(combination.capabilities().model(),
					"a system message beside cached content", null,
					"Put the instruction in the cache, or turn off use-cached-content for this request.");
		}
		boolean needed = (!builtins.isEmpty() && !toolset.functions().isEmpty()) || history.hasServerSideParts();
		return new RequestPlan(options, combination.capabilities(), toolset, builtins.values(), output, choice,
				serverSideInvocations(prompt.options(), combination, needed), history, this.timeout);
	}

	private Combination combination(GoogleGenAiChatModel.GeminiRequest options, boolean functions,
			Map<String, BuiltinTool> builtins) {
		return new Combination(capabilitiesOf(options.modelName()), functions, builtins.keySet(),
				options.config().cachedContent().isPresent());
	}

	// One of a kind: the request's replaces the configured one.
	private Map<String, BuiltinTool> builtins(GeminiPrompt prompt, GoogleGenAiChatModel.GeminiRequest options) {
		List<BuiltinTool> all = new ArrayList<>();
		options.config()
			.tools()
			.ifPresent((tools) -> tools.forEach((tool) -> all.add(BuiltinTools.fromJson(tool.toJson()))));
		all.addAll(this.configuredBuiltins);
		all.addAll(prompt.builtins());
		Map<String, BuiltinTool> byKind = new LinkedHashMap<>();
		all.forEach((builtin) -> byKind.put(builtin.kind(), builtin));
		return byKind;
	}

	private boolean serverSideInvocations(GoogleGenAiChatOptions options, Combination combination, boolean needed) {
		GeminiCapabilities capabilities = combination.capabilities();
		boolean asked = Boolean.TRUE.equals(options.getIncludeServerSideToolInvocations());
		if (capabilities.has(Capability.SERVER_SIDE_TOOL_INVOCATIONS)) {
			return (asked || needed) && !combination.cachedContent();
		}
		if (asked && !combination.builtins().isEmpty() && this.backend != GeminiBackend.VERTEX_AI) {
			throw new GeminiCombinationException(capabilities.model(),
					"built-in tools with server-side tool invocations",
					Capability.SERVER_SIDE_TOOL_INVOCATIONS.propertyName(),
					"Turn off spring.ai.google.genai.chat.include-server-side-tool-invocations, or use Gemini 3 or newer.");
		}
		return false;
	}

}
