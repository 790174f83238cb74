package dev.geminitools.internal.loop;

import java.util.HashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * One step of a {@link Resume} among the advisors.
 *
 * @param getOrder the order of the advisor that it stands before
 * @param step gives the request to go on with, or the response that ends it. It may block
 * @param ending is told whether the rest of the chain has succeeded. It may block
 */
record ResumeStep(int getOrder, Function<ChatClientRequest, Outcome> step,
		Consumer<Boolean> ending) implements CallAdvisor, StreamAdvisor {

	ResumeStep(int order, Function<ChatClientRequest, Outcome> step) {
		this(order, step, (succeeded) -> {
		});
	}

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		boolean succeeded = false;
		try {
			ChatClientResponse response = this.step.apply(request).fold(chain::nextCall, Function.identity());
			succeeded = true;
			return response;
		}
		finally {
			this.ending.accept(succeeded);
		}
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		return StarterThreads.supply(() -> this.step.apply(request))
			.<ChatClientResponse>flatMapMany((outcome) -> outcome.fold(chain::nextStream, Flux::just))
			.concatWith(end(true))
			.onErrorResume((failure) -> end(false).then(Mono.error(failure)))
			.doOnCancel(() -> end(false).subscribe());
	}

	private Mono<ChatClientResponse> end(boolean succeeded) {
		return StarterThreads.supply(() -> {
			this.ending.accept(succeeded);
			return succeeded;
		}).then(Mono.empty());
	}

	@Override
	public String getName() {
		return "Gemini Resume Advisor";
	}

	/**
	 * What a step has come to.
	 *
	 * @param request the request to go on with
	 * @param answer the generations that end it in place of a further round, if any
	 */
	record Outcome(ChatClientRequest request, List<Generation> answer) {

		static Outcome goOn(ChatClientRequest request, List<Message> messages) {
			// Prompt.mutate() would copy every message.
			return new Outcome(new ChatClientRequest(new Prompt(messages, request.prompt().getOptions()),
					new HashMap<>(request.context())), List.of());
		}

		<T> T fold(Function<ChatClientRequest, T> proceed, Function<ChatClientResponse, T> end) {
			return this.answer.isEmpty() ? proceed.apply(this.request) : end
				.apply(new ChatClientResponse(new ChatResponse(this.answer), new HashMap<>(this.request.context())));
		}

	}

}
