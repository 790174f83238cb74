package dev.geminitools.internal.advisor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.core.Ordered;

import dev.geminitools.tool.BuiltinTool;

/**
 * Keeps a request's built-in tools through advisors that replace its tools, as tool
 * search does. One instance notes them before those advisors, and one puts them back.
 */
public final class BuiltinToolsAdvisor extends GeminiRequestAdvisor {

	private static final String NOTED = "gemini-tools.builtin-tools";

	private final boolean first;

	private BuiltinToolsAdvisor(boolean first) {
		this.first = first;
	}

	public static List<Advisor> pair() {
		return List.of(new BuiltinToolsAdvisor(true), new BuiltinToolsAdvisor(false));
	}

	@Override
	ChatClientRequest advise(ChatClientRequest request, GoogleGenAiChatOptions options) {
		return this.first ? note(request, options) : restore(request, options);
	}

	private static ChatClientRequest note(ChatClientRequest request, GoogleGenAiChatOptions options) {
		List<BuiltinTool> builtins = builtinsOf(options);
		if (builtins.isEmpty()) {
			return request;
		}
		Map<String, @Nullable Object> context = new HashMap<>(request.context());
		context.put(NOTED, new Noted(builtins));
		return ChatClientRequest.builder().prompt(request.prompt()).context(context).build();
	}

	private static ChatClientRequest restore(ChatClientRequest request, GoogleGenAiChatOptions options) {
		if (!(request.context().get(NOTED) instanceof Noted noted)) {
			return request;
		}
		List<String> kept = builtinsOf(options).stream().map(BuiltinTool::kind).toList();
		List<BuiltinTool> lost = noted.tools().stream().filter((tool) -> !kept.contains(tool.kind())).toList();
		return lost.isEmpty() ? request : withTools(request, options, lost, request.context());
	}

	private static List<BuiltinTool> builtinsOf(GoogleGenAiChatOptions options) {
		return toolsOf(options).stream().filter(BuiltinTool.class::isInstance).map(BuiltinTool.class::cast).toList();
	}

	@Override
	public String getName() {
		return "Gemini Built-in Tools Advisor";
	}

	// After the included tools are added, and before the output mode is.
	@Override
	public int getOrder() {
		return this.first ? Ordered.HIGHEST_PRECEDENCE + 2 : Ordered.LOWEST_PRECEDENCE - 3;
	}

	private record Noted(List<BuiltinTool> tools) {
	}

}
