package dev.geminitools.internal.execution;

import java.util.function.Supplier;

import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import org.slf4j.MDC;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.util.ClassUtils;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * What a tool on another thread has of its caller: the MDC, all that is registered with
 * Micrometer, such as the observation and the security context, and the Reactor context.
 */
public record CallerContext(ContextSnapshot mdc, ContextSnapshot registered, ContextView reactive) {

	// Clearing what is missing also undoes what a tool set on a thread that goes on.
	private static final ContextSnapshotFactory REGISTERED = ContextSnapshotFactory.builder()
		.clearMissing(true)
		.build();

	// A registry of our own, since the global one would change all of the application.
	private static final ContextSnapshotFactory MDC = ContextSnapshotFactory.builder()
		.contextRegistry(mdcRegistry())
		.clearMissing(true)
		.build();

	private static ContextRegistry mdcRegistry() {
		ContextRegistry registry = new ContextRegistry();
		if (ClassUtils.isPresent("org.slf4j.MDC", CallerContext.class.getClassLoader())) {
			registry.registerThreadLocalAccessor(new Slf4jThreadLocalAccessor());
		}
		return registry;
	}

	public static CallerContext capture() {
		return new CallerContext(MDC.captureAll(), REGISTERED.captureAll(), ToolCallReactiveContextHolder.getContext());
	}

	// What the subscriber has put in its context wins.
	Context addTo(ContextView subscribed) {
		return this.registered.updateContext(Context.empty()).putAll(subscribed);
	}

	// Merges three contexts, of which the later wins: this caller's, the stream's, and
	// the current thread's, which has the tool's observation.
	CallerContext onThisThread() {
		Context reactive = addTo(ToolCallReactiveContextHolder.getContext());
		return new CallerContext(this.mdc, REGISTERED.captureFrom(REGISTERED.captureAll().updateContext(reactive)),
				reactive);
	}

	<T> Supplier<T> around(Supplier<T> work) {
		return () -> {
			try (ContextSnapshot.Scope unusedMdc = this.mdc.setThreadLocals();
					ContextSnapshot.Scope unused = this.registered.setThreadLocals()) {
				return holding(this.reactive, work);
			}
		};
	}

	// Spring AI's way to hand a Reactor context to a manager and its tools.
	public static <T> T holding(ContextView reactive, Supplier<T> work) {
		ContextView previous = ToolCallReactiveContextHolder.getContext();
		ToolCallReactiveContextHolder.setContext(reactive);
		try {
			return work.get();
		}
		finally {
			if (previous.isEmpty()) {
				ToolCallReactiveContextHolder.clearContext();
			}
			else {
				ToolCallReactiveContextHolder.setContext(previous);
			}
		}
	}

}
