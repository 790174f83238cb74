package dev.geminitools.internal.execution;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;

/**
 * Notes the usage of each round inside the loop, before Spring AI cuts it down.
 */
final class RoundUsageAdvisor implements CallAdvisor, StreamAdvisor {

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		ChatClientResponse response = chain.nextCall(request);
		ToolLoop loop = ToolLoop.current();
		if (loop != null && ToolLoopAdvisor.leads(this, request, chain.getCallAdvisors())) {
			loop.usage().startRound().accept(response);
		}
		return response;
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		return Flux.deferContextual((context) -> {
			ToolLoop loop = ToolLoop.in(context);
			return (loop != null && ToolLoopAdvisor.leads(this, request, chain.getStreamAdvisors()))
					? chain.nextStream(request).doOnNext(loop.usage().startRound()) : chain.nextStream(request);
		});
	}

	@Override
	public String getName() {
		return "Gemini Round Usage Advisor";
	}

	// Behind the application's advisors, which may ask more than once.
	@Override
	public int getOrder() {
		return Ordered.LOWEST_PRECEDENCE - 3;
	}

}
