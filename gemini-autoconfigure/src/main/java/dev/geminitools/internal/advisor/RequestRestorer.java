package dev.geminitools.internal.advisor;

import java.util.ArrayList;
import java.util.List;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;

import dev.geminitools.internal.options.GeminiOptions;

final class RequestRestorer {

	private RequestRestorer() {
	}

	static GoogleGenAiChatOptions restore(ChatClientRequest request, GoogleGenAiChatOptions options) {
		List<ToolCallback> tools = new ArrayList<>(GeminiOptions.toolsOf(options));
		return tools.addAll(NotedBuiltins.lostBy(request, tools)) ? options.mutate().toolCallbacks(tools).build()
				: options;
	}

}
