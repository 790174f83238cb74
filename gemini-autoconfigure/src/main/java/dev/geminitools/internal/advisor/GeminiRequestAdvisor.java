package dev.geminitools.internal.advisor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import reactor.core.publisher.Flux;

import dev.geminitools.internal.options.GeminiOptions;

/**
 * Changes requests for Gemini, and passes those for other providers on untouched.
 */
abstract class GeminiRequestAdvisor implements CallAdvisor, StreamAdvisor {

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		return chain.nextCall(adviseIfGemini(request));
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		return chain.nextStream(adviseIfGemini(request));
	}

	ChatClientRequest adviseIfGemini(ChatClientRequest request) {
		return (request.prompt().getOptions() instanceof GoogleGenAiChatOptions options) ? advise(request, options)
				: request;
	}

	abstract ChatClientRequest advise(ChatClientRequest request, GoogleGenAiChatOptions options);

	static List<ToolCallback> toolsOf(GoogleGenAiChatOptions options) {
		return GeminiOptions.toolsOf(options);
	}

	// Prompt.mutate() would copy every message.
	static ChatClientRequest withTools(ChatClientRequest request, GoogleGenAiChatOptions options,
			List<? extends ToolCallback> added, Map<String, @Nullable Object> context) {
		List<ToolCallback> tools = new ArrayList<>(toolsOf(options));
		tools.addAll(added);
		return new ChatClientRequest(
				new Prompt(request.prompt().getInstructions(), options.mutate().toolCallbacks(tools).build()),
				new HashMap<>(context));
	}

}
