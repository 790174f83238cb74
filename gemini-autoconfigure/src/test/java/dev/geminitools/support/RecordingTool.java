package dev.geminitools.support;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * A tool with any name and schema, which notes the input of each run.
 */
public record RecordingTool(ToolDefinition getToolDefinition, String result,
		List<String> inputs) implements ToolCallback {

	public static final String CITY_SCHEMA = """
			{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}""";

	public static RecordingTool weather() {
		return of("weather", CITY_SCHEMA);
	}

	public static RecordingTool of(String name, String schema) {
		return new RecordingTool(new DefaultToolDefinition(name, "A tool", schema), "{\"celsius\":4}",
				new CopyOnWriteArrayList<>());
	}

	public RecordingTool returning(String result) {
		return new RecordingTool(this.getToolDefinition, result, this.inputs);
	}

	@Override
	public String call(String toolInput) {
		this.inputs.add(toolInput);
		return this.result;
	}

}
