package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import reactor.util.context.ContextView;

import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.support.ToolManagerDecorator.Invocation;
import dev.geminitools.internal.support.TurnStoppedException;

/**
 * Lets the manager judge all calls of a round, and stops it where the first tool would
 * run. That is how a confirmation holds back all calls, although they are then run one by
 * one.
 */
public final class ConfirmationDryRun {

	private volatile boolean admitted;

	private ConfirmationDryRun() {
	}

	// The keys of the calls that the application's rules or the manager's own would hold
	// back.
	public static List<String> waitingCalls(ToolBatch batch, ToolLoop loop, ToolCallingManager manager) {
		return loop.asCaller(() -> {
			List<String> waiting = new ArrayList<>(
					RoundConfirmation.ask(loop.execution().confirmation().get(), batch).keysIn(batch.message()));
			try {
				settle(batch, manager::executeToolCalls);
			}
			catch (RuntimeException ex) {
				if (!waiting.addAll(Confirmations.waitingIn(ex))) {
					throw ex;
				}
			}
			return waiting;
		});
	}

	// Null once tools may run. Otherwise the manager has settled the round without them.
	static @Nullable ToolExecutionResult settle(ToolBatch calls, Invocation manager) {
		ConfirmationDryRun dryRun = new ConfirmationDryRun();
		Prompt prompt = calls.prompt(List.of(), (tool, input, context) -> {
			throw dryRun.stop();
		});
		try {
			ToolExecutionResult result = CallerContext.holding(
					dryRun.new BeforeObservation(ToolCallReactiveContextHolder.getContext()),
					() -> manager.proceed(prompt, calls.response()));
			return dryRun.admitted ? null : result;
		}
		catch (RuntimeException ex) {
			if (dryRun.admitted) {
				return null;
			}
			throw ex;
		}
	}

	private TurnStoppedException stop() {
		this.admitted = true;
		return new TurnStoppedException(null);
	}

	// Spring AI's manager reads this context for the parent of a tool's observation.
	// Stopping the manager there leaves no observation of a tool that never ran.
	private final class BeforeObservation implements ContextView {

		private final ContextView context;

		BeforeObservation(ContextView context) {
			this.context = context;
		}

		@Override
		public boolean hasKey(Object key) {
			if (ObservationThreadLocalAccessor.KEY.equals(key)) {
				throw stop();
			}
			return this.context.hasKey(key);
		}

		@Override
		@SuppressWarnings("TypeParameterUnusedInFormals")
		public <T> T get(Object key) {
			return this.context.get(key);
		}

		@Override
		public int size() {
			return this.context.size();
		}

		@Override
		public Stream<Map.Entry<Object, Object>> stream() {
			return this.context.stream();
		}

	}

}
