package dev.geminitools.internal.approval;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;

/**
 * Puts a resumed turn back into the conversation. A memory outside the tool loop has not
 * seen its rounds, and one that keeps only text has lost the paused calls too.
 *
 * @param context what the request had before its question, other than system messages
 * @param question the user's message that started the turn, if there was one
 * @param rounds the messages after it, up to the paused one
 * @param advised whether the question is as the advisors left it, and so is sent as it is
 */
public record ResumedTurn(List<Message> context, @Nullable Message question, List<Message> rounds, boolean advised) {

	public static ResumedTurn of(List<Message> messages, boolean advised) {
		List<Message> conversation = messages.stream()
			.filter((message) -> !(message instanceof SystemMessage))
			.toList();
		int question = lastQuestion(conversation);
		return new ResumedTurn(conversation.subList(0, Math.max(0, question)),
				(question >= 0) ? conversation.get(question) : null,
				conversation.subList(question + 1, conversation.size()), advised);
	}

	public static int lastQuestion(List<Message> messages) {
		int index = messages.size() - 1;
		while (index >= 0 && !(messages.get(index) instanceof UserMessage)) {
			index--;
		}
		return index;
	}

	// From the question to the paused message.
	public List<Message> messages() {
		return Stream.concat(Stream.ofNullable(this.question), this.rounds.stream()).toList();
	}

	public List<Message> restoreIn(List<Message> conversation) {
		int results = conversation.size() - 1;
		while (results >= 0 && !(conversation.get(results) instanceof ToolResponseMessage answer
				&& idsOf(answer).equals(pausedIds()))) {
			results--;
		}
		if (results < 0) {
			return conversation;
		}
		List<Message> before = conversation.subList(0, results);
		int asked = lastQuestion(before);
		boolean endsPaused = !before.isEmpty() && idsOf(before.get(results - 1)).equals(pausedIds());
		// Without the question, the user has gone on since the pause, or the memory has
		// dropped it.
		boolean hasQuestion = asked >= 0 && (endsPaused || isQuestion(before.get(asked)));
		List<Message> restored = new ArrayList<>(hasQuestion ? before.subList(0, asked) : before);
		if (hasQuestion) {
			before.subList(asked, results).stream().filter(SystemMessage.class::isInstance).forEach(restored::add);
		}
		else {
			Set<List<String>> own = this.rounds.stream().map(ResumedTurn::idsOf).collect(Collectors.toSet());
			restored.subList(Math.max(0, asked), results)
				.removeIf((message) -> !idsOf(message).isEmpty() && own.contains(idsOf(message)));
		}
		Set<String> present = restored.stream().map(ResumedTurn::gistOf).collect(Collectors.toSet());
		this.context.stream().filter((message) -> !present.contains(gistOf(message))).forEach(restored::add);
		Stream.ofNullable((hasQuestion && !(this.advised && this.question != null)) ? before.get(asked) : this.question)
			.forEach(restored::add);
		restored.addAll(this.rounds);
		restored.addAll(conversation.subList(results, conversation.size()));
		return restored;
	}

	// An advisor may have put documents or an instruction around either text.
	private boolean isQuestion(Message message) {
		String stored = Objects.requireNonNullElse((this.question != null) ? this.question.getText() : null, "");
		String given = Objects.requireNonNullElse(message.getText(), "");
		return stored.contains(given) || given.contains(stored);
	}

	// What a memory of any kind keeps of a message.
	private static String gistOf(Message message) {
		return message.getMessageType() + " " + idsOf(message) + " "
				+ Objects.requireNonNullElse(message.getText(), "");
	}

	private List<String> pausedIds() {
		return idsOf(this.rounds.get(this.rounds.size() - 1));
	}

	// The ids of a message's calls or results.
	public static List<String> idsOf(Message message) {
		if (message instanceof ToolResponseMessage results) {
			return results.getResponses().stream().map(ToolResponse::id).toList();
		}
		return (message instanceof AssistantMessage calls) ? calls.getToolCalls().stream().map(ToolCall::id).toList()
				: List.of();
	}

}
