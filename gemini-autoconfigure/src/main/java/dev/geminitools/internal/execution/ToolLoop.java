package dev.geminitools.internal.execution;

import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientAttributes;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * What the rounds of one request share. It travels in the Reactor context, which Spring
 * AI holds for the manager in a stream, and we do in a call.
 */
final class ToolLoop {

	private final LoopUsage usage = new LoopUsage();

	private final LoopRounds rounds = new LoopRounds();

	private final @Nullable ToolListener listener;

	private final boolean typed;

	private final @Nullable CallerContext subscriber;

	private volatile boolean cancelled;

	ToolLoop(Map<String, ? extends @Nullable Object> advisorContext, @Nullable CallerContext subscriber) {
		this.listener = (advisorContext.get(ToolListener.KEY) instanceof ToolListener found) ? found : null;
		this.typed = advisorContext.containsKey(ChatClientAttributes.OUTPUT_FORMAT.getKey())
				|| advisorContext.containsKey(ChatClientAttributes.STRUCTURED_OUTPUT_SCHEMA.getKey());
		this.subscriber = subscriber;
	}

	static @Nullable ToolLoop in(ContextView context) {
		return context.getOrDefault(ToolLoop.class, null);
	}

	static @Nullable ToolLoop current() {
		return in(ToolCallReactiveContextHolder.getContext());
	}

	Context addTo(ContextView context) {
		return ((this.subscriber != null) ? this.subscriber.addTo(context) : Context.of(context)).put(ToolLoop.class,
				this);
	}

	<T> T runCall(Supplier<T> call) {
		return CallerContext.holding(addTo(ToolCallReactiveContextHolder.getContext()), call);
	}

	// The loop is hidden meanwhile, because a tool may hold a conversation of its own.
	static <T> T runTurn(Function<ToolLoop, T> turn) {
		ToolLoop loop = current();
		if (loop == null) {
			// The application runs the loop itself.
			return turn.apply(new ToolLoop(Map.of(), null));
		}
		Context hidden = Context.of(ToolCallReactiveContextHolder.getContext()).delete(ToolLoop.class);
		return (loop.subscriber != null) ? loop.subscriber.updatedFrom(hidden).around(() -> turn.apply(loop)).get()
				: CallerContext.holding(hidden, () -> turn.apply(loop));
	}

	LoopUsage usage() {
		return this.usage;
	}

	LoopRounds rounds() {
		return this.rounds;
	}

	@Nullable ToolListener listener() {
		return this.listener;
	}

	boolean isTyped() {
		return this.typed;
	}

	// Reactor interrupts the turn's thread too, but a tool may swallow that.
	void cancel() {
		this.cancelled = true;
	}

	boolean isCancelled() {
		return this.cancelled;
	}

}
