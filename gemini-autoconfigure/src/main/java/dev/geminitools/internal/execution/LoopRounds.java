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
import reactor.util.context.ContextView;

import dev.geminitools.internal.plan.GeminiPrompt;

/**
 * The model's messages in the rounds of a tool loop so far. The loop keeps them, because
 * a memory inside it can drop the early ones from the prompt.
 */
public final class LoopRounds {

	private volatile List<AssistantMessage> known = List.of();

	public static List<AssistantMessage> before(List<Message> messages, ContextView context) {
		ToolLoop loop = ToolLoop.in(context);
		List<AssistantMessage> held = heldBy(messages);
		return (loop != null && loop.rounds().goesOnWith(messages)) ? loop.rounds().longerOf(held) : held;
	}

	void add(List<Message> earlier, AssistantMessage calls) {
		this.known = Stream.concat((goesOnWith(earlier) ? this.known : heldBy(earlier)).stream(), Stream.of(calls))
			.toList();
	}

	// A memory can also supply the rounds before a pause, which this loop never saw.
	private List<AssistantMessage> longerOf(List<AssistantMessage> held) {
		if (held.size() > this.known.size()) {
			this.known = held;
		}
		return this.known;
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
