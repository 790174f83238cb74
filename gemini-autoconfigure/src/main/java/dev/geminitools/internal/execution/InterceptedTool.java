package dev.geminitools.internal.execution;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

/**
 * Stands in for a called tool while a decorated manager has its round.
 */
record InterceptedTool(String name, ToolCallback tool, Handler handler) implements ToolCallback {

	@Override
	public ToolDefinition getToolDefinition() {
		return this.tool.getToolDefinition();
	}

	@Override
	public ToolMetadata getToolMetadata() {
		return this.tool.getToolMetadata();
	}

	@Override
	public String call(String input) {
		return call(input, null);
	}

	@Override
	public String call(String input, @Nullable ToolContext context) {
		return this.handler.call(this, input, context);
	}

	@FunctionalInterface
	interface Handler {

		String call(InterceptedTool called, String input, @Nullable ToolContext context);

	}

}
