package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.util.CollectionUtils;
import reactor.util.context.ContextView;

import dev.geminitools.internal.plan.GeminiPrompt;

/**
 * The model's messages in the rounds of a tool loop so far. The loop keeps them, because
 * a memory inside it can drop the early ones from the prompt.
 */
public final class LoopRounds {

	private volatile List<AssistantMessage> known = List.of();

	public static List<AssistantMessage> before(Prompt prompt, ContextView context) {
		ToolLoop loop = ToolLoop.in(context);
		return (loop != null) ? loop.rounds().before(prompt) : heldBy(prompt);
	}

	void add(Prompt prompt, AssistantMessage calls) {
		this.known = Stream.concat(before(prompt).stream(), Stream.of(calls)).toList();
	}

	// An advisor may start the loop again, or ask the model something else.
	private List<AssistantMessage> before(Prompt prompt) {
		List<AssistantMessage> known = this.known;
		AssistantMessage last = CollectionUtils.lastElement(known);
		boolean goesOn = last != null
				&& CollectionUtils.lastElement(prompt.getInstructions()) instanceof ToolResponseMessage results
				&& results.getResponses()
					.stream()
					.map(ToolResponse::id)
					.toList()
					.equals(last.getToolCalls().stream().map(ToolCall::id).toList());
		return goesOn ? known : heldBy(prompt);
	}

	private static List<AssistantMessage> heldBy(Prompt prompt) {
		List<AssistantMessage> rounds = new ArrayList<>();
		boolean afterCalls = false;
		for (Message message : GeminiPrompt.sinceUserSpoke(prompt)) {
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
