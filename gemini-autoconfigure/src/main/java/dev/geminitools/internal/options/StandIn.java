package dev.geminitools.internal.options;

import java.util.List;

import org.springframework.ai.tool.ToolCallback;

/**
 * A callback that {@link RequestScope#show} has put in the place of the application's.
 */
public interface StandIn extends ToolCallback {

	ToolCallback original();

	static List<ToolCallback> unwrap(List<ToolCallback> tools) {
		for (ToolCallback tool : tools) {
			if (tool instanceof StandIn) {
				return tools.stream()
					.map((each) -> (each instanceof StandIn standIn) ? standIn.original() : each)
					.toList();
			}
		}
		return tools;
	}

}
