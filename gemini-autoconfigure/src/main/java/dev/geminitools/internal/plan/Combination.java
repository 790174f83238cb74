package dev.geminitools.internal.plan;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.output.OutputMode;

/**
 * What one request asks of a model, and whether the model can do it all at once.
 *
 * @param capabilities the model's flags
 * @param functions whether function tools are offered
 * @param builtins the kinds of the built-in tools that are offered
 * @param cachedContent whether the request uses cached content
 * @param toolsInCache whether that content declares the tools
 */
public record Combination(GeminiCapabilities capabilities, boolean functions, Set<String> builtins,
		boolean cachedContent, boolean toolsInCache) {

	private static final Set<String> DEVELOPER_API_ONLY = Set.of("fileSearch", "mcpServers");

	private static final Set<String> VERTEX_AI_ONLY = Set.of("retrieval", "enterpriseWebSearch", "parallelAiSearch",
			"exaAiSearch");

	private static final List<List<String>> EXCLUSIVE_PAIRS = List.of(List.of("fileSearch", "googleSearch"),
			List.of("fileSearch", "urlContext"), List.of("googleMaps", "urlContext"));

	private static final String USE_AUTO = "Set gemini-tools.output.mode to auto and call a plain .entity(..), without a schema in the options";

	// Beside function tools, NATIVE output tends to end in prose or to loop, whereas TOOL
	// mode's answer function does not.
	OutputMode bestMode() {
		OutputMode preferred = (this.functions && this.builtins.isEmpty() && !this.cachedContent) ? OutputMode.TOOL
				: OutputMode.NATIVE;
		return (conflict(preferred) != null) ? OutputMode.PROMPTED : preferred;
	}

	public void check(@Nullable OutputMode mode) {
		Conflict conflict = conflict(mode);
		if (conflict == null) {
			return;
		}
		Capability flag = conflict.flag();
		String override = (flag != null)
				? " If the model can do this, set " + flag.propertyName() + ": true for it under gemini-tools.models."
				: "";
		throw new GeminiCombinationException(this.capabilities.model(), conflict.combination(),
				(flag != null) ? flag.propertyName() : null, conflict.remedy() + override);
	}

	private @Nullable Conflict conflict(@Nullable OutputMode mode) {
		if (this.cachedContent && !this.toolsInCache && (this.functions || !this.builtins.isEmpty())) {
			return new Conflict("tools beside cached content", null,
					"Put their declarations, from GeminiChatModel.toolsForCache, in the cache and set gemini-tools.tools-in-cache: true. "
							+ "Or turn off use-cached-content for this request, or leave out its tools and those of gemini-tools.include and gemini-tools.builtin.");
		}
		if (this.cachedContent && mode == OutputMode.TOOL) {
			return new Conflict("the output mode tool beside cached content", null,
					"Set gemini-tools.output.mode to auto, or turn off use-cached-content for this request.");
		}
		Conflict conflict = builtinConflict();
		if (conflict == null && (this.functions || mode == OutputMode.TOOL)) {
			conflict = functionConflict(mode);
		}
		return (conflict == null && mode == OutputMode.NATIVE) ? nativeConflict() : conflict;
	}

	private @Nullable Conflict builtinConflict() {
		GeminiBackend backend = this.capabilities.backend();
		Set<String> missing = (backend != GeminiBackend.VERTEX_AI) ? VERTEX_AI_ONLY : DEVELOPER_API_ONLY;
		for (String builtin : this.builtins) {
			if (missing.contains(builtin)) {
				return new Conflict("the built-in tool " + label(builtin) + " on " + backend.displayName(), null,
						"Leave it out (gemini-tools.builtin), or change the backend (spring.ai.google.genai.vertex-ai).");
			}
		}
		for (List<String> pair : EXCLUSIVE_PAIRS) {
			if (this.builtins.containsAll(pair) && lacks(Capability.ALL_BUILTIN_TOOLS_TOGETHER)) {
				return new Conflict("the built-in tools " + String.join(" and ", pair) + " together",
						Capability.ALL_BUILTIN_TOOLS_TOGETHER,
						"Use them in separate requests, and switch on at most one under gemini-tools.builtin.");
			}
		}
		return null;
	}

	private @Nullable Conflict functionConflict(@Nullable OutputMode mode) {
		if (lacks(Capability.FUNCTION_TOOLS)) {
			return new Conflict(this.functions ? "function tools" : "the output mode tool", Capability.FUNCTION_TOOLS,
					"Choose another model, or leave out the tools (gemini-tools.include) and set gemini-tools.output.mode to auto.");
		}
		if (this.builtins.isEmpty()) {
			return null;
		}
		if (this.functions && lacks(Capability.FUNCTION_TOOLS_WITH_BUILTIN_TOOLS)) {
			return new Conflict("function tools with " + builtinNames(), Capability.FUNCTION_TOOLS_WITH_BUILTIN_TOOLS,
					"Set spring.ai.google.genai.chat.model to Gemini 3 or newer, or use the two kinds of tool in separate requests.");
		}
		if (mode == OutputMode.TOOL && lacks(Capability.OUTPUT_TOOL_WITH_BUILTIN_TOOLS)) {
			return new Conflict("the output mode tool with " + builtinNames(),
					Capability.OUTPUT_TOOL_WITH_BUILTIN_TOOLS,
					"Set gemini-tools.output.mode to "
							+ (lacks(Capability.NATIVE_OUTPUT_WITH_BUILTIN_TOOLS) ? "prompted" : "native")
							+ " or auto.");
		}
		return null;
	}

	private @Nullable Conflict nativeConflict() {
		if (lacks(Capability.NATIVE_OUTPUT)) {
			return new Conflict("native output", Capability.NATIVE_OUTPUT, USE_AUTO + ".");
		}
		if (this.functions && lacks(Capability.NATIVE_OUTPUT_WITH_FUNCTION_TOOLS)) {
			return new Conflict("native output with function tools", Capability.NATIVE_OUTPUT_WITH_FUNCTION_TOOLS,
					USE_AUTO + ", or use Gemini 3 or newer.");
		}
		if (!this.builtins.isEmpty() && lacks(Capability.NATIVE_OUTPUT_WITH_BUILTIN_TOOLS)) {
			return new Conflict("native output with " + builtinNames(), Capability.NATIVE_OUTPUT_WITH_BUILTIN_TOOLS,
					USE_AUTO + ", or use Gemini 3 or newer.");
		}
		return null;
	}

	private boolean lacks(Capability flag) {
		return !this.capabilities.has(flag);
	}

	private String builtinNames() {
		return this.builtins.stream()
			.map(Combination::label)
			.collect(Collectors.joining(", ", "built-in tools (", ")"));
	}

	private static String label(String kind) {
		return "retrieval".equals(kind) ? "Vertex AI Search" : kind;
	}

	private record Conflict(String combination, @Nullable Capability flag, String remedy) {
	}

}
