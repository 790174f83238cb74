package dev.geminitools.internal.advisor;

import java.util.List;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.tool.ToolCallback;

import dev.geminitools.tool.BuiltinTool;

/**
 * Keeps a request's built-in tools through advisors that replace its tools, as tool
 * search does. They are noted before those advisors, and put back after them.
 */
record NotedBuiltins(List<BuiltinTool> tools) {

	private static final String KEY = "gemini-tools.builtin-tools";

	static ChatClientRequest note(ChatClientRequest request, List<ToolCallback> tools) {
		List<BuiltinTool> builtins = builtinsOf(tools);
		if (builtins.isEmpty()) {
			return request;
		}
		return ChatClientRequest.builder()
			.prompt(request.prompt())
			.context(request.context())
			.context(KEY, new NotedBuiltins(builtins))
			.build();
	}

	static List<BuiltinTool> lostBy(ChatClientRequest request, List<ToolCallback> tools) {
		if (!(request.context().get(KEY) instanceof NotedBuiltins noted)) {
			return List.of();
		}
		List<String> kept = builtinsOf(tools).stream().map(BuiltinTool::kind).toList();
		return noted.tools.stream().filter((tool) -> !kept.contains(tool.kind())).toList();
	}

	private static List<BuiltinTool> builtinsOf(List<ToolCallback> tools) {
		return tools.stream().filter(BuiltinTool.class::isInstance).map(BuiltinTool.class::cast).toList();
	}

}
