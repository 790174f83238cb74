package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.util.Assert;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Waits for a future, or for a value of any reactive type that Spring knows. An interrupt
 * cancels it.
 */
final class DeferredValues {

	static final int MAX_VALUES = 1_000;

	private DeferredValues() {
	}

	static @Nullable Object await(@Nullable Object value, Function<Throwable, ? extends RuntimeException> failure) {
		if (value instanceof Collection<?> values && holdsDeferred(values)) {
			return awaitEach(values, failure);
		}
		if (value instanceof Object[] values && holdsDeferred(values)) {
			return awaitEach(Arrays.asList(values), failure);
		}
		if (value instanceof Map<?, ?> values && holdsDeferred(values)) {
			Map<Object, @Nullable Object> copy = new LinkedHashMap<>(values);
			Iterator<@Nullable Object> awaited = awaitEach(copy.values(), failure).iterator();
			copy.replaceAll((key, deferred) -> awaited.next());
			return copy;
		}
		if (value instanceof Optional<?> optional && holdsDeferred(optional)) {
			return await(optional.orElseThrow(), failure);
		}
		if (value == null || !isDeferred(value)) {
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
				.apply(new IllegalStateException("The tool's work was cancelled. Its outcome is unknown.", ex));
		}
	}

	private static List<@Nullable Object> awaitEach(Collection<?> values,
			Function<Throwable, ? extends RuntimeException> failure) {
		List<@Nullable Object> awaited = new ArrayList<>();
		try {
			values.forEach((value) -> awaited.add(await(value, failure)));
			return awaited;
		}
		catch (RuntimeException ex) {
			for (Object value : values) {
				if (value instanceof Future<?>) {
					toFuture(value).cancel(true);
				}
			}
			throw ex;
		}
	}

	private static boolean holdsDeferred(@Nullable Object value) {
		if (value instanceof Collection<?> values) {
			return values.stream().anyMatch(DeferredValues::holdsDeferred);
		}
		if (value instanceof Object[] values) {
			return holdsDeferred(Arrays.asList(values));
		}
		if (value instanceof Map<?, ?> values) {
			return holdsDeferred(values.values());
		}
		return (value instanceof Optional<?> optional) ? holdsDeferred(optional.orElse(null)) : isDeferred(value);
	}

	private static boolean isDeferred(@Nullable Object value) {
		return value instanceof Future || (value != null && adapterOf(value) != null);
	}

	// Given the value too, the registry would unwrap an Optional and then fail to adapt
	// it.
	private static @Nullable ReactiveAdapter adapterOf(Object value) {
		return ReactiveAdapterRegistry.getSharedInstance().getAdapter(value.getClass());
	}

	private static Future<?> toFuture(Object value) {
		if (value instanceof CompletableFuture<?> future) {
			// A minimal stage refuses to be waited for.
			return future.toCompletableFuture();
		}
		if (value instanceof Future<?> future) {
			return future;
		}
		ReactiveAdapter adapter = Objects.requireNonNull(adapterOf(value));
		Mono<?> whole = adapter.isMultiValue() ? Flux.from(adapter.toPublisher(value))
			.take(MAX_VALUES + 1)
			.collectList()
			.map(DeferredValues::withinLimit) : Mono.from(adapter.toPublisher(value));
		return whole.contextCapture().contextWrite(ToolCallReactiveContextHolder.getContext()).toFuture();
	}

	private static List<Object> withinLimit(List<Object> values) {
		Assert.state(values.size() <= MAX_VALUES,
				() -> "The tool gave more than " + MAX_VALUES + " values, which is the limit. Ask for fewer.");
		return values;
	}

}
