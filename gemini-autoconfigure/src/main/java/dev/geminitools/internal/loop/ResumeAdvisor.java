package dev.geminitools.internal.loop;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.support.Resumption;

/**
 * Marks a request as one that resumes a turn. {@link LoopChain} puts the steps of a
 * {@link Resume} in its place.
 *
 * @param id the turn's id, or {@code null} if the request ends with its paused message
 * @param resumption the person's decisions
 */
public record ResumeAdvisor(@Nullable String id, Resumption resumption) implements CallAdvisor, StreamAdvisor {

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		throw notReplaced();
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		return Flux.error(notReplaced());
	}

	private static GeminiRequestException notReplaced() {
		return new GeminiRequestException("To resume a turn, the ChatClient needs a GeminiChatModel and Spring AI's "
				+ "ToolCallingAdvisor, which must not be switched off. On a client that is built by hand, each resume "
				+ "also needs a call() or stream() of its own.");
	}

	@Override
	public String getName() {
		return "Gemini Resume Advisor";
	}

	// Behind the included tools, and before the application's advisors.
	@Override
	public int getOrder() {
		return Ordered.HIGHEST_PRECEDENCE + 10;
	}

}
