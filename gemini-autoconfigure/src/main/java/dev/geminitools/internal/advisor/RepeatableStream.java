package dev.geminitools.internal.advisor;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultChatClientRequestSpec;
import org.springframework.ai.chat.model.ChatResponse;
import reactor.core.publisher.Flux;

/**
 * A stream that can be subscribed to again, as {@code retry()} does. Spring AI's chain
 * removes each advisor as it runs, so a second subscription to the same chain would lack
 * the budget, the conversation id and in the end the tools.
 *
 * @param first Spring AI's stream, until it is used
 * @param copy a client whose every prompt is the request
 */
record RepeatableStream(AtomicReference<ChatClient.@Nullable StreamResponseSpec> first,
		ChatClient.Builder copy) implements ChatClient.StreamResponseSpec {

	static ChatClient.StreamResponseSpec of(DefaultChatClientRequestSpec request) {
		return new RepeatableStream(new AtomicReference<>(request.stream()), request.mutate());
	}

	private <T> Flux<T> each(Function<ChatClient.StreamResponseSpec, Flux<T>> view) {
		return Flux.defer(() -> {
			ChatClient.StreamResponseSpec unused = this.first.getAndSet(null);
			return view.apply((unused != null) ? unused : this.copy.build().prompt().stream());
		});
	}

	@Override
	public Flux<ChatClientResponse> chatClientResponse() {
		return each(ChatClient.StreamResponseSpec::chatClientResponse);
	}

	@Override
	public Flux<ChatResponse> chatResponse() {
		return each(ChatClient.StreamResponseSpec::chatResponse);
	}

	@Override
	public Flux<String> content() {
		return each(ChatClient.StreamResponseSpec::content);
	}

}
