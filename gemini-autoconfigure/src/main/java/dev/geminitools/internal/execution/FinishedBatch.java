package dev.geminitools.internal.execution;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.util.Assert;

import dev.geminitools.internal.approval.PausedTurns;

/**
 * A round's tools that have run on the starter's threads, so that Spring AI's advisor has
 * nothing to wait for when it asks its manager to run them.
 *
 * @param conversation the messages that the manager was given
 * @param response the round's response
 * @param calls its calls
 * @param outcome gives the manager's result, or throws what it threw
 */
public record FinishedBatch(List<Message> conversation, ChatResponse response, List<ToolCall> calls,
		Supplier<ToolExecutionResult> outcome) {

	ToolExecutionResult resultFor(ToolBatch asked) {
		Assert.state(asked.list().equals(this.calls),
				"The ToolCallingAdvisor asks for other calls than those that it got, which have run");
		PausedTurns.copyId(this.response, asked.response());
		ToolExecutionResult result = this.outcome.get();
		List<Message> history = result.conversationHistory();
		if (asked.prompt().getInstructions().equals(this.conversation) || history.size() < 2) {
			return result;
		}
		// A subclass of ToolCallingAdvisor has sent the model other messages than it
		// gives its manager.
		return ToolExecutionResult.builder()
			.conversationHistory(Stream
				.concat(asked.earlierMessages().stream(), history.subList(history.size() - 2, history.size()).stream())
				.toList())
			.returnDirect(result.returnDirect())
			.build();
	}

}
