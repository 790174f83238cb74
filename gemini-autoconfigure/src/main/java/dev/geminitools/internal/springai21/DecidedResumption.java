package dev.geminitools.internal.springai21;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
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
			List<String> waited, Supplier<List<String>> waitNow) {
		List<String> undecided = ToolCallDecisions.toolCallKeys(paused.getResults().get(0).getOutput())
			.stream()
			.filter((key) -> this.given.decisionOn(key) == null)
			.toList();
		List<String> waiting = waited.containsAll(undecided) ? List.of() : waitNow.get();
		List<ToolCallDecision> all = new ArrayList<>(this.given.decisions());
		undecided.forEach((key) -> all.add((waited.contains(key) || waiting.contains(key)) ? ToolCallDecision.deny(key)
				: ToolCallDecision.allow(key)));
		return manager.executeToolCalls(prompt, paused, new ToolCallDecisions(all));
	}

}
