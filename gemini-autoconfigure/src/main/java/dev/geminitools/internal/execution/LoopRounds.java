package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.util.CollectionUtils;

import dev.geminitools.internal.plan.GeminiPrompt;

/**
 * The model's messages in the rounds of a tool loop so far. The loop keeps them, because
 * a memory inside it can drop the early ones from the prompt.
 */
final class LoopRounds {

	private volatile List<AssistantMessage> known = List.of();

	List<AssistantMessage> before(List<Message> messages) {
		List<AssistantMessage> held = heldBy(messages);
		return (goesOnWith(messages) && this.known.size() > held.size()) ? this.known : held;
	}

	void add(List<AssistantMessage> earlier, AssistantMessage calls) {
		this.known = Stream.concat(earlier.stream(), Stream.of(calls)).toList();
	}

	// An advisor may start the loop again, or ask the model something else.
	private boolean goesOnWith(List<Message> messages) {
		AssistantMessage last = CollectionUtils.lastElement(this.known);
		return last != null && CollectionUtils.lastElement(messages) instanceof ToolResponseMessage results
				&& results.getResponses()
					.stream()
					.map(ToolResponse::id)
					.toList()
					.equals(last.getToolCalls().stream().map(ToolCall::id).toList());
	}

	private static List<AssistantMessage> heldBy(List<Message> messages) {
		List<AssistantMessage> rounds = new ArrayList<>();
		boolean afterCalls = false;
		for (Message message : GeminiPrompt.sinceUserSpoke(messages)) {
			if (!(message instanceof AssistantMessage assistant)) {
				afterCalls = false;
			}
			else if (!afterCalls) {
				// Between calls and their results lie only candidates that were not used.
				afterCalls = assistant.hasToolCalls();
				rounds.add(assistant);
			}
		}
		return rounds;
	}

}
