package dev.geminitools.internal.advisor;

import java.util.List;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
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

}
