package dev.geminitools.execution;

import java.util.function.UnaryOperator;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import reactor.core.publisher.Flux;

/**
 * An application's advisor, which changes requests and each response or chunk.
 */
record Changing(int getOrder, UnaryOperator<ChatClientRequest> before,
		UnaryOperator<ChatClientResponse> after) implements CallAdvisor, StreamAdvisor {

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		return this.after.apply(chain.nextCall(this.before.apply(request)));
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		return chain.nextStream(this.before.apply(request)).map(this.after);
	}

	@Override
	public String getName() {
		return "Changing";
	}

}
