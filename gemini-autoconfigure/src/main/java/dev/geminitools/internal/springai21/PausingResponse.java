package dev.geminitools.internal.springai21;

import java.util.List;

import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.model.tool.DefaultToolCallingManager;

/**
 * A response that makes Spring AI's {@link DefaultToolCallingManager} pause the turn,
 * whatever options the manager is given. An application that runs the tool loop itself
 * can pass options that the chat model has never seen, whose tools are not guarded.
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

	// executeToolCalls(prompt, response) has no decisions; the overload with three
	// parameters has.
	private static boolean isReadByUndecidedManager() {
		return CALLERS.walk((frames) -> frames.dropWhile((frame) -> frame.getDeclaringClass() == PausingResponse.class)
			.takeWhile((frame) -> frame.getDeclaringClass() == DefaultToolCallingManager.class)
			.anyMatch((frame) -> "executeToolCalls".equals(frame.getMethodName())
					&& frame.getMethodType().parameterCount() == 2));
	}

}
