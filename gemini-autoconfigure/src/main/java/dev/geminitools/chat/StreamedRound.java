package dev.geminitools.chat;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import io.micrometer.observation.Observation;
import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.ai.support.UsageCalculator;
import reactor.core.publisher.FluxSink;

import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.execution.LoopRound;
import dev.geminitools.internal.plan.GeminiPrompt;
import dev.geminitools.internal.transport.Cancellation;

/**
 * Runs a round on a thread of its own and hands its chunks to a subscriber.
 */
final class StreamedRound {

	private static final ContextSnapshotFactory SNAPSHOTS = ContextSnapshotFactory.builder().build();

	private final FluxSink<ChatResponse> sink;

	private final LoopRound round;

	private final Observation observation;

	private final ChatModelObservationContext context;

	private final Cancellation cancellation = new Cancellation(this::fail);

	// The reader, the timeout and the subscriber can each end the stream.
	private final AtomicBoolean ended = new AtomicBoolean();

	StreamedRound(FluxSink<ChatResponse> sink, LoopRound round, Observation observation,
			ChatModelObservationContext context) {
		this.round = round;
		this.context = context;
		this.sink = sink;
		this.observation = observation;
	}

	void start(ModelComponents components, GeminiPrompt prompt, Executor executor) {
		Observation parent = this.sink.contextView().getOrDefault(ObservationThreadLocalAccessor.KEY, null);
		if (parent != null) {
			// Tracing also takes a span's parent from the current scope, so the
			// observation starts inside its parent's scope.
			parent.scoped(() -> this.observation.parentObservation(parent).start());
		}
		else {
			this.observation.start();
		}
		this.sink.onCancel(() -> {
			try {
				end(null, () -> {
				});
			}
			finally {
				this.cancellation.cancel();
			}
		});
		// The subscriber's Reactor context wins over the thread that happens to
		// subscribe.
		ContextSnapshot caller = SNAPSHOTS.captureAll(this.round.loop().withCaller(this.sink.contextView()));
		try {
			executor.execute(caller.wrap(() -> run(components, prompt)));
		}
		catch (RejectedExecutionException ex) {
			fail(new GeminiConnectionException("There is no thread to read the stream on: " + ex.getMessage(), ex));
		}
	}

	private void run(ModelComponents components, GeminiPrompt prompt) {
		if (this.cancellation.isCancelled()) {
			return;
		}
		try {
			if (this.round.loop().isCancelled()) {
				throw new GeminiRequestException("The request was interrupted while its tools ran");
			}
			RoundResponses responses = components.newResponses(this.round, prompt, true);
			ReplyDelivery delivery = new StreamDelivery(components, prompt.prompt(), responses, this.cancellation,
					this::emit, this.round.wantsNotes());
			this.round.loop()
				.work(() -> this.observation
					.scoped(() -> new Round(components, prompt, responses, delivery).run(this.context)));
			end(null, this.sink::complete);
		}
		catch (Throwable ex) {
			fail(ex);
		}
	}

	private void emit(ChatResponse chunk) {
		if (!this.ended.get()) {
			if (!UsageCalculator.isEmpty(chunk.getMetadata().getUsage())) {
				// A cancellation or timeout stops the observation before the round ends.
				this.context.setResponse(new ChatResponse(List.of(), chunk.getMetadata()));
			}
			this.sink.next(chunk);
		}
	}

	private void fail(Throwable thrown) {
		RuntimeException failure = this.round.loop().failure(thrown);
		end(failure, () -> this.sink.error(failure));
	}

	// The signal goes out even if a handler of the observation throws.
	private void end(@Nullable Throwable failure, Runnable signal) {
		if (!this.ended.compareAndSet(false, true)) {
			return;
		}
		try {
			if (failure != null) {
				this.observation.error(failure);
			}
			this.observation.stop();
		}
		finally {
			signal.run();
		}
	}

}
