package dev.geminitools.internal.plan;

import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.tool.ToolCallingManager;

import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.ModelOverride;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.tool.BuiltinTool;

/**
 * What the application has set for all requests of a model.
 */
public record PlanSettings(GeminiBackend backend, List<ModelOverride> overrides, List<BuiltinTool> builtins,
		@Nullable ToolCallingManager toolCallingManager, GeminiSchemaPostProcessor postProcessor,
		GenerationOptions generation, Timeouts timeouts, boolean validateArguments, boolean validateOutput,
		boolean toolsInCache, List<String> fallbackModels) {

}
