package dev.geminitools.internal.result;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.internal.support.TurnStoppedException;

/**
 * Waits for a future, or for a value of any reactive type that Spring knows. An interrupt
 * cancels it.
 */
final class DeferredValues {

	static final int MAX_VALUES = 1_000;

	private DeferredValues() {
	}

	static @Nullable Object await(@Nullable Object value, Function<Throwable, ? extends RuntimeException> failure) {
		if (value == null || !isDeferred(value.getClass())) {
			return value;
		}
		Future<?> future = toFuture(value);
		try {
			return await(future.get(), failure);
		}
		catch (InterruptedException ex) {
			future.cancel(true);
			throw TurnStoppedException.afterInterrupt(ex);
		}
		catch (ExecutionException ex) {
			Throwable cause = Objects.requireNonNullElse(ex.getCause(), ex);
			// Spring AI tells the model of runtime exceptions only. And an interrupt of
			// the thread that did the work is not one of this thread.
			throw failure.apply((cause instanceof RuntimeException) ? cause
					: new IllegalStateException(Objects.requireNonNullElse(cause.getMessage(), cause.toString()), ex));
		}
		catch (CancellationException ex) {
			throw failure
				.apply(new ModelFeedbackException("The tool's work was cancelled. Its outcome is unknown.", ex));
		}
	}

	static boolean isDeferred(Class<?> type) {
		return Future.class.isAssignableFrom(type) || adapterOf(type) != null;
	}

	// A publisher that nobody has subscribed to has no work to stop.
	static void cancel(Object value) {
		if (value instanceof Future) {
			toFuture(value).cancel(true);
		}
	}

	// Given the value too, the registry would unwrap an Optional and fail to adapt it.
	private static @Nullable ReactiveAdapter adapterOf(Class<?> type) {
		return ReactiveAdapterRegistry.getSharedInstance().getAdapter(type);
	}

	private static Future<?> toFuture(Object value) {
		if (value instanceof CompletableFuture<?> future) {
			// A minimal stage refuses to be waited for.
			return future.toCompletableFuture();
		}
		if (value instanceof Future<?> future) {
			return future;
		}
		ReactiveAdapter adapter = Objects.requireNonNull(adapterOf(value.getClass()));
		Mono<?> whole = adapter.isMultiValue() ? Flux.from(adapter.toPublisher(value))
			.take(MAX_VALUES + 1)
			.collectList()
			.map(DeferredValues::withinLimit) : Mono.from(adapter.toPublisher(value));
		return whole.contextCapture().contextWrite(ToolCallReactiveContextHolder.getContext()).toFuture();
	}

	private static List<Object> withinLimit(List<Object> values) {
		if (values.size() > MAX_VALUES) {
			throw new ModelFeedbackException(
					"The tool gave more than " + MAX_VALUES + " values, which is the limit. Ask for fewer.");
		}
		return values;
	}

}
