package dev.geminitools.internal.execution;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;
import reactor.util.context.Context;

import dev.geminitools.internal.wire.StreamNote;

/**
 * Stands before the model in each round of the loop. It keeps the usage before Spring AI
 * cuts it down, and asks for the {@link StreamNote notes} that go with a listener.
 */
final class RoundAdvisor implements CallAdvisor, StreamAdvisor {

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
			if (loop == null || !ToolLoopAdvisor.leads(this, request, chain.getStreamAdvisors())) {
				return chain.nextStream(request);
			}
			Flux<ChatClientResponse> chunks = chain.nextStream(request).doOnNext(loop.usage().startRound());
			// Asked for further out, they would reach the streams of tools and advisors.
			return (loop.listener() != null) ? chunks.contextWrite(Context.of(StreamNote.class, true)) : chunks;
		});
	}

	@Override
	public String getName() {
		return "Gemini Round Advisor";
	}

	// Behind the application's advisors, which may ask more than once.
	@Override
	public int getOrder() {
		return Ordered.LOWEST_PRECEDENCE - 3;
	}

}
