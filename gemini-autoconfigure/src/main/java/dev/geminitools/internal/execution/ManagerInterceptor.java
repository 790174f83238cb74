package dev.geminitools.internal.execution;

import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolExecutionResult;

import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * Stands around a manager while it has a round of Gemini's calls. It pauses the turn or
 * has a {@link ToolBatchRunner} run them, and leaves other providers' calls alone.
 *
 * @param execution the application's settings
 * @param isSpringAisBean whether the manager has the application's confirmation rules
 */
record ManagerInterceptor(ToolExecution execution,
		boolean isSpringAisBean) implements ToolManagerDecorator.Interceptor {

	@Override
	public ToolExecutionResult execute(Prompt prompt, ChatResponse response, ToolManagerDecorator.Invocation manager) {
		ToolBatch batch = ToolBatch.in(prompt, response);
		if (batch == null || !isFromGemini(prompt, batch.message()) || batch.areIntercepted()) {
			return manager.proceed(prompt, response);
		}
		RequestState state = RequestState.in(prompt.getOptions());
		HandOut handOut = (state != null) ? state.find(batch.list()) : null;
		ToolLoop loop = (handOut != null) ? handOut.loop() : loopWithoutHandOut(state);
		FinishedBatch finished = loop.takeFinishedAhead();
		if (finished != null) {
			return finished.resultFor(batch);
		}
		try {
			return loop.work(() -> loop.asCaller(() -> run(state, loop, handOut, batch, manager)));
		}
		catch (RuntimeException | Error ex) {
			throw loop.failure(ex);
		}
	}

	private boolean isFromGemini(Prompt prompt, AssistantMessage message) {
		return message.getMetadata().containsKey(ModelTurn.METADATA_KEY) || RequestState.in(prompt.getOptions()) != null
				|| (prompt.getOptions() instanceof GoogleGenAiChatOptions
						&& this.execution.ownsGoogleOptions().getAsBoolean());
	}

	private ToolLoop loopWithoutHandOut(@Nullable RequestState state) {
		return (state != null) ? state.loopWithoutHandOut() : new ToolLoop(this.execution);
	}

	private ToolExecutionResult run(@Nullable RequestState state, ToolLoop loop, @Nullable HandOut handOut,
			ToolBatch batch, ToolManagerDecorator.Invocation manager) {
		Runnable approval = new ApprovalUse(loop.execution().pausedTurns(),
				(manager.isDecided() && !loop.resumes(batch.message())) ? PausedTurns.idOn(batch.message()) : null);
		try {
			ToolManagerDecorator.Invocation confirmed = manager.isDecided() ? manager
					: confirm(handOut, batch, manager);
			ToolExecutionResult result = this.execution.running()
				.run(true, () -> false, new ToolBatchRunner(this.execution, loop, batch, confirmed,
						this.isSpringAisBean, approval)::run);
			approval.run();
			if (handOut != null) {
				handOut.ranThroughDecorator();
				if (state != null && handOut.hasEndedItsTurn()) {
					state.forget(handOut);
				}
			}
			return result;
		}
		catch (RuntimeException ex) {
			List<String> waiting = SpringAiLine.HAS_PARTS ? Confirmations.waitingIn(ex) : List.of();
			if (!waiting.isEmpty()) {
				// Spring AI's advisor builds the paused response from this very message.
				Object id = batch.message()
					.getMetadata()
					.computeIfAbsent(PausedTurns.METADATA_KEY, (key) -> PausedTurns.newId());
				loop.pause(id.toString(), waiting, batch.earlierMessages(), batch.message());
			}
			throw ex;
		}
	}

	// The application's rules are asked once for a round, and before any of its tools: a
	// policy may well answer otherwise once the first has run.
	private ToolManagerDecorator.Invocation confirm(@Nullable HandOut handOut, ToolBatch batch,
			ToolManagerDecorator.Invocation manager) {
		RoundConfirmation waiting = (handOut != null && handOut.confirmation().calls().equals(batch.list()))
				? handOut.confirmation() : RoundConfirmation.ask(this.execution.confirmation().get(), batch);
		boolean rulesAreManagers = this.isSpringAisBean && batch.offersAllCalledTools()
				&& (handOut == null || handOut.loop().execution().equals(this.execution));
		if (waiting.anyByApplication() || (waiting.any() && rulesAreManagers)) {
			throw Confirmations.pause(waiting.keysIn(batch.message()));
		}
		return rulesAreManagers ? manager.withoutAsking() : manager;
	}

}
