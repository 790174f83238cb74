package dev.geminitools.samples.benchmarks;

import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;

record FixedTool(ToolDefinition getToolDefinition) implements ToolCallback {

	static ToolCallback of(int number, String schema) {
		return new FixedTool(new DefaultToolDefinition(Work.toolName(number), Work.DESCRIPTION, schema));
	}

	@Override
	public String call(String toolInput) {
		return Work.RESULT;
	}

}
