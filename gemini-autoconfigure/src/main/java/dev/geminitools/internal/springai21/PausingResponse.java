package dev.geminitools.internal.springai21;

import java.util.List;

import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.model.tool.DefaultToolCallingManager;

/**
 * A response that makes Spring AI's own manager pause, whichever options that is given.
 * An application that runs the loop around a {@code ChatClient} can give it options that
 * the model has never seen, and so no guard.
 */
public final class PausingResponse extends ChatResponse {

	private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

	private final List<String> waiting;

	private PausingResponse(ChatResponse response, List<String> waiting) {
		super(response.getResults(), response.getMetadata());
		this.waiting = waiting;
	}

	public static ChatResponse of(ChatResponse response, List<String> waiting) {
		return new PausingResponse(response, waiting);
	}

	@Override
	public List<Generation> getResults() {
		if (isReadByUndecidedManager()) {
			throw Confirmations.pause(this.waiting);
		}
		return super.getResults();
	}

	// The manager's method with a third parameter is the one that takes decisions.
	private static boolean isReadByUndecidedManager() {
		return CALLERS.walk((frames) -> frames.dropWhile((frame) -> frame.getDeclaringClass() == PausingResponse.class)
			.takeWhile((frame) -> frame.getDeclaringClass() == DefaultToolCallingManager.class)
			.anyMatch((frame) -> "executeToolCalls".equals(frame.getMethodName())
					&& frame.getMethodType().parameterCount() == 2));
	}

}
