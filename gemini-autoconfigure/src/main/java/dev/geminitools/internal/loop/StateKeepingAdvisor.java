package dev.geminitools.internal.loop;

import java.util.HashMap;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import reactor.core.publisher.Flux;

import dev.geminitools.internal.execution.RequestState;
import dev.geminitools.internal.options.GeminiOptions;

/**
 * Gives a request's state back to options that one of the application's advisors has
 * built afresh, right before Spring AI's tool advisor takes them.
 *
 * @param getOrder that advisor's order
 */
public record StateKeepingAdvisor(int getOrder) implements CallAdvisor, StreamAdvisor {

	static final String CONTEXT_KEY = "gemini-tools.request-state";

	public static GoogleGenAiChatOptions withState(ChatClientRequest request, GoogleGenAiChatOptions options) {
		return (request.context().get(CONTEXT_KEY) instanceof RequestState state && RequestState.in(options) != state)
				? GeminiOptions.inScope(options, state) : options;
	}

	static ChatClientRequest withState(ChatClientRequest request) {
		return (request.prompt().getOptions() instanceof GoogleGenAiChatOptions options)
				? new ChatClientRequest(new Prompt(request.prompt().getInstructions(), withState(request, options)),
						new HashMap<>(request.context()))
				: request;
	}

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		return chain.nextCall(withState(request));
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		return chain.nextStream(withState(request));
	}

	@Override
	public String getName() {
		return "Gemini State Keeping Advisor";
	}

}
