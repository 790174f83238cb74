package dev.geminitools.internal.approval;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.util.CollectionUtils;

/**
 * Puts a resumed turn's rounds back into the conversation. A memory outside the tool loop
 * has not seen them, and one that keeps only text has lost the paused calls too.
 *
 * @param question the user's message that started the turn, if there was one
 * @param rounds the messages after it, up to the paused one
 */
public record ResumedTurn(@Nullable Message question, List<Message> rounds) {

	public static ResumedTurn of(List<Message> conversation) {
		int question = lastQuestion(conversation);
		return new ResumedTurn((question >= 0) ? conversation.get(question) : null,
				conversation.subList(question + 1, conversation.size())
					.stream()
					.filter((message) -> !(message instanceof SystemMessage))
					.toList());
	}

	private static int lastQuestion(List<Message> messages) {
		int index = messages.size() - 1;
		while (index >= 0 && !(messages.get(index) instanceof UserMessage)) {
			index--;
		}
		return index;
	}

	public List<Message> messages() {
		return Stream.concat(Stream.ofNullable(this.question), this.rounds.stream()).toList();
	}

	public List<Message> restoreIn(List<Message> conversation) {
		int results = conversation.size() - 1;
		while (results >= 0 && !answersPausedCalls(conversation.get(results))) {
			results--;
		}
		if (results < 0) {
			return conversation;
		}
		List<Message> before = conversation.subList(0, results);
		int asked = lastQuestion(before);
		boolean endsPaused = CollectionUtils.lastElement(before) instanceof AssistantMessage last
				&& idsOf(last).equals(pausedIds());
		List<Message> restored = new ArrayList<>();
		if (asked >= 0 && (endsPaused || isQuestion(before.get(asked)))) {
			restored.addAll(before.subList(0, asked + 1));
			before.subList(asked + 1, results).stream().filter(SystemMessage.class::isInstance).forEach(restored::add);
			restored.addAll(this.rounds);
		}
		else {
			// The user has gone on since, or the memory has lost the question.
			restored.addAll(before.subList(0, endsPaused ? results - 1 : results));
			restored.addAll(messages());
		}
		restored.addAll(conversation.subList(results, conversation.size()));
		return restored;
	}

	// An advisor may have put documents or an instruction around either text.
	private boolean isQuestion(Message message) {
		String stored = Objects.requireNonNullElse((this.question != null) ? this.question.getText() : null, "");
		String given = Objects.requireNonNullElse(message.getText(), "");
		return stored.contains(given) || given.contains(stored);
	}

	private boolean answersPausedCalls(Message message) {
		return message instanceof ToolResponseMessage results
				&& results.getResponses().stream().map(ToolResponse::id).toList().equals(pausedIds());
	}

	private List<String> pausedIds() {
		return idsOf((AssistantMessage) this.rounds.get(this.rounds.size() - 1));
	}

	private static List<String> idsOf(AssistantMessage message) {
		return message.getToolCalls().stream().map(ToolCall::id).toList();
	}

}
