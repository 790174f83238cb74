package dev.geminitools.internal.loop;

import java.util.function.Consumer;

import org.reactivestreams.Subscription;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.core.Ordered;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.util.context.Context;

/**
 * Stands next to the model and catches the fatal errors that advisors throw at a chunk.
 * Reactor's operators throw those back at the chunk's sender, and signal nothing.
 *
 * @param caught ends the stream
 */
record FatalErrorAdvisor(Consumer<Error> caught) implements StreamAdvisor {

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		Flux<ChatClientResponse> chunks = chain.nextStream(request).hide();
		return new Flux<>() {

			@Override
			public void subscribe(CoreSubscriber<? super ChatClientResponse> advisors) {
				chunks.subscribe(new Catching(advisors, FatalErrorAdvisor.this.caught));
			}

		};
	}

	@Override
	public String getName() {
		return "Gemini Fatal Error Advisor";
	}

	@Override
	public int getOrder() {
		return Ordered.LOWEST_PRECEDENCE - 1;
	}

	private record Catching(CoreSubscriber<? super ChatClientResponse> advisors,
			Consumer<Error> caught) implements CoreSubscriber<ChatClientResponse> {

		@Override
		public Context currentContext() {
			return this.advisors.currentContext();
		}

		@Override
		public void onSubscribe(Subscription subscription) {
			this.advisors.onSubscribe(subscription);
		}

		@Override
		public void onNext(ChatClientResponse chunk) {
			signal(() -> this.advisors.onNext(chunk));
		}

		@Override
		public void onError(Throwable failure) {
			signal(() -> this.advisors.onError(failure));
		}

		@Override
		public void onComplete() {
			signal(this.advisors::onComplete);
		}

		private void signal(Runnable signal) {
			try {
				signal.run();
			}
			catch (Error ex) {
				this.caught.accept(ex);
			}
		}

	}

}
