package dev.geminitools.internal.springai21;

import java.util.ArrayList;
import java.util.List;

import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallConfirmationRequiredException;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;

import dev.geminitools.internal.support.Resumption;

/**
 * Completes a person's decisions, since Spring AI wants one for every call: a call that
 * waits is denied, and any other allowed.
 *
 * @param given the decisions that were made
 */
public record DecidedResumption(ToolCallDecisions given) implements Resumption {

	@Override
	public ToolExecutionResult resume(ToolCallingManager manager, Prompt prompt, ChatResponse paused,
			Runnable admission) {
		List<String> undecided = ToolCallDecisions.toolCallKeys(paused.getResults().get(0).getOutput())
			.stream()
			.filter((key) -> this.given.decisionOn(key) == null)
			.toList();
		List<String> waiting = undecided.isEmpty() ? List.of() : waiting(admission);
		List<ToolCallDecision> all = new ArrayList<>(this.given.decisions());
		undecided.forEach(
				(key) -> all.add(waiting.contains(key) ? ToolCallDecision.deny(key) : ToolCallDecision.allow(key)));
		return manager.executeToolCalls(prompt, paused, new ToolCallDecisions(all));
	}

	private static List<String> waiting(Runnable admission) {
		try {
			admission.run();
			return List.of();
		}
		catch (ToolCallConfirmationRequiredException ex) {
			return ex.getToolCallIds();
		}
	}

}
