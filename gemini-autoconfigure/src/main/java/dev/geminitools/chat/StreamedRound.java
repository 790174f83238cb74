package dev.geminitools.chat;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

import io.micrometer.observation.Observation;
import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import reactor.core.publisher.FluxSink;

import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.internal.plan.GeminiPrompt;
import dev.geminitools.internal.transport.Cancellation;

/**
 * Runs a round on a thread of its own and hands its chunks to a subscriber.
 */
final class StreamedRound {

	private final FluxSink<ChatResponse> sink;

	private final Observation observation;

	private final Cancellation cancellation = new Cancellation(this::fail);

	// The reader, the timeout and the subscriber can each end the stream.
	private final AtomicBoolean ended = new AtomicBoolean();

	StreamedRound(FluxSink<ChatResponse> sink, Observation observation) {
		this.sink = sink;
		this.observation = observation;
	}

	void start(Engine engine, GeminiPrompt prompt, Executor executor) {
		Observation parent = this.sink.contextView().getOrDefault(ObservationThreadLocalAccessor.KEY, null);
		if (parent != null) {
			// Tracing takes its parent from the open scope as well.
			parent.scoped(() -> this.observation.parentObservation(parent).start());
		}
		else {
			this.observation.start();
		}
		this.sink.onCancel(() -> {
			end(null);
			this.cancellation.cancel();
		});
		try {
			executor.execute(() -> run(engine, prompt));
		}
		catch (RejectedExecutionException ex) {
			fail(new GeminiConnectionException("There is no thread to read the stream on: " + ex.getMessage(), ex));
		}
	}

	private void run(Engine engine, GeminiPrompt prompt) {
		if (this.cancellation.isCancelled()) {
			return;
		}
		try {
			ChatResponse whole = this.observation
				.scoped(() -> new Round(engine, prompt, this.cancellation, this::emit).run());
			if (this.observation.getContext() instanceof ChatModelObservationContext context) {
				context.setResponse(whole);
			}
			if (end(null)) {
				this.sink.complete();
			}
		}
		catch (RuntimeException | Error ex) {
			fail(ex);
		}
	}

	private void emit(ChatResponse chunk) {
		if (!this.ended.get()) {
			this.sink.next(chunk);
		}
	}

	private void fail(Throwable failure) {
		if (end(failure)) {
			this.sink.error(failure);
		}
	}

	private boolean end(@Nullable Throwable failure) {
		if (!this.ended.compareAndSet(false, true)) {
			return false;
		}
		if (failure != null) {
			this.observation.error(failure);
		}
		this.observation.stop();
		return true;
	}

}
