package dev.geminitools.event;

import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ChatResponse;
import reactor.core.publisher.Flux;
import reactor.util.context.Context;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.execution.ToolListener;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.StreamNote;

/**
 * Puts one subscription's tool events among its chunks. Advisors may move chunks to other
 * threads, so only an event that travels with them keeps its place in the order.
 */
final class ToolEvents implements ToolListener {

	static final String METADATA_KEY = "geminiToolEvent";

	// The innermost stream that is open comes last.
	private final Deque<Consumer<ChatResponse>> streams = new ConcurrentLinkedDeque<>();

	Flux<ChatClientResponse> mergeInto(Flux<ChatClientResponse> chunks, Map<String, @Nullable Object> context) {
		return Flux.create((sink) -> {
			Consumer<ChatResponse> stream = (chunk) -> sink
				.next(ChatClientResponse.builder().chatResponse(chunk).context(context).build());
			this.streams.add(stream);
			sink.onDispose(chunks.doOnTerminate(() -> this.streams.remove(stream))
				.subscribe(sink::next, sink::error, sink::complete, Context.of(sink.contextView())));
		});
	}

	@Override
	public void started(ToolCall call) {
		emit(new GeminiEvent.ToolStarted(call.id(), call.name(), argumentsOf(call)));
	}

	// An advisor may have replaced the arguments with text that is not JSON.
	static JsonNode argumentsOf(ToolCall call) {
		JsonNode arguments = Json.tryRead(call.arguments());
		return (arguments != null) ? arguments : Json.MAPPER.stringNode(call.arguments());
	}

	@Override
	public void finished(ToolCall call, ToolResult result, Duration duration) {
		emit(new GeminiEvent.ToolFinished(call.id(), call.name(), result.error() ? null : result.text(),
				result.error() ? result.text() : null, duration, result.media()));
	}

	private void emit(GeminiEvent event) {
		Consumer<ChatResponse> stream = this.streams.peekLast();
		if (stream != null) {
			stream.accept(StreamNote.chunkWith(METADATA_KEY, event));
		}
	}

	/**
	 * Lets the events in right outside the tool loop.
	 */
	static final class Merger implements StreamAdvisor {

		@Override
		public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
			return (request.context().get(ToolListener.KEY) instanceof ToolEvents tools)
					? tools.mergeInto(chain.nextStream(request), request.context()) : chain.nextStream(request);
		}

		@Override
		public String getName() {
			return "Gemini Tool Events Advisor";
		}

		@Override
		public int getOrder() {
			return ToolCallingAdvisor.DEFAULT_ORDER - 1;
		}

	}

}
