package dev.geminitools.internal.loop;

import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import dev.geminitools.internal.support.Resumption;

/**
 * Takes a paused turn out of its repository, runs its calls, and hands their results to
 * the rest of the chain. If the request fails before a tool has started, the turn goes
 * back.
 *
 * @param id the turn's id, or {@code null} if the request ends with its paused message
 * @param resumption the person's decisions
 */
public record ResumeAdvisor(@Nullable String id, Resumption resumption) implements CallAdvisor, StreamAdvisor {

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		Resume resume = new Resume(this.id, this.resumption, request, chain.getCallAdvisors());
		try {
			ChatClientResponse response = resume.run(chain::nextCall, Function.identity());
			resume.succeeded();
			return response;
		}
		finally {
			resume.ended();
		}
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		Resume resume = new Resume(this.id, this.resumption, request, chain.getStreamAdvisors());
		// Both may block on the repository.
		Mono<Boolean> succeeded = StarterThreads.supply(resume::succeeded);
		Mono<Boolean> ended = StarterThreads.supply(resume::ended);
		return StarterThreads.<Flux<ChatClientResponse>>supply(() -> resume.run(chain::nextStream, Flux::just))
			.flatMapMany(Function.identity())
			.concatWith(succeeded.then(Mono.empty()))
			.onErrorResume((failure) -> ended.then(Mono.error(failure)))
			.doOnCancel(ended::subscribe);
	}

	@Override
	public String getName() {
		return "Gemini Resume Advisor";
	}

	// Behind the included tools, and before any memory, which is to store the results.
	@Override
	public int getOrder() {
		return Ordered.HIGHEST_PRECEDENCE + 10;
	}

}
