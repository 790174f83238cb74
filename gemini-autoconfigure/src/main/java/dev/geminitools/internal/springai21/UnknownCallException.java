package dev.geminitools.internal.springai21;

import java.util.List;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;

import dev.geminitools.internal.support.Resumption;

/**
 * A decision names a call that the paused turn does not have. Spring AI's manager throws
 * a plain {@link IllegalArgumentException}, which cannot be told from a bug.
 */
public final class UnknownCallException extends IllegalArgumentException {

	private static final long serialVersionUID = 1L;

	private UnknownCallException(String message) {
		super(message);
	}

	public static void throwIfAny(Resumption resumption, AssistantMessage paused) {
		List<String> keys = ToolCallDecisions.toolCallKeys(paused);
		for (ToolCallDecision decision : ((DecidedResumption) resumption).given().decisions()) {
			if (!keys.contains(decision.toolCallId())) {
				throw new UnknownCallException("The paused turn has no call '%s', and still waits. Its calls are %s."
					.formatted(decision.toolCallId(), keys));
			}
		}
	}

}
