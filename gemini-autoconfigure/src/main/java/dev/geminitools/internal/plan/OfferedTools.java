package dev.geminitools.internal.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.schema.GoogleGenAiToolCallingManager;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * Asks the application's tool calling manager which functions a request offers.
 */
public final class OfferedTools {

	private OfferedTools() {
	}

	static List<ToolCallback> of(GoogleGenAiChatOptions options, @Nullable ToolCallingManager bean) {
		Adoption adoption = Objects.requireNonNull(GeminiOptions.attachment(options, Adoption.class));
		return given(options, bean).stream().map(adoption::adopt).toList();
	}

	private static List<ToolCallback> given(GoogleGenAiChatOptions options, @Nullable ToolCallingManager bean) {
		ToolCallingManager manager = (bean instanceof ToolManagerDecorator decorator) ? decorator.delegate() : bean;
		List<ToolCallback> callbacks = GeminiOptions.toolsOf(options);
		// DefaultToolCallingManager would only list the callbacks again, and
		// GoogleGenAiToolCallingManager would rewrite their schemas to Gemini's legacy
		// form.
		if (manager == null || manager instanceof DefaultToolCallingManager
				|| manager instanceof GoogleGenAiToolCallingManager) {
			return callbacks;
		}
		Map<ToolDefinition, ToolCallback> byDefinition = new HashMap<>();
		callbacks.forEach((callback) -> byDefinition.put(callback.getToolDefinition(), callback));
		return manager.resolveToolDefinitions(GoogleGenAiChatOptions.builder().combineWith(options.mutate()).build())
			.stream()
			.map((definition) -> byDefinition.getOrDefault(definition, new DefinitionOnly(definition)))
			.toList();
	}

	/**
	 * Gives the callback that the starter shows and runs in the place of the
	 * application's.
	 */
	@FunctionalInterface
	public interface Adoption {

		ToolCallback adopt(ToolCallback tool);

	}

	private record DefinitionOnly(ToolDefinition getToolDefinition) implements ToolCallback {

		@Override
		public String call(String toolInput) {
			throw new IllegalStateException("The tool calling manager runs this tool");
		}

	}

}
