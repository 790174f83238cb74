package dev.geminitools.internal.history;

import org.springframework.ai.chat.messages.AssistantMessage;

import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * Gives the model step of each assistant message: from the cache, from its stored turn,
 * or else from its text and calls.
 */
final class AssistantSteps {

	private final HistoryRules rules;

	private final HistoryCache cache;

	private final TurnReplay replay;

	private final MessageRebuild rebuild;

	AssistantSteps(HistoryRules rules, CallParts callParts, HistoryCache cache) {
		this.rules = rules;
		this.cache = cache;
		this.replay = new TurnReplay(ModelTurn.originOf(rules.capabilities()), callParts);
		this.rebuild = new MessageRebuild(rules.capabilities(), callParts);
	}

	// Copies of a message share the string of its stored turn, which is therefore a
	// better cache key than the message.
	ModelStep of(AssistantMessage message) {
		Object key = (message.getMetadata().get(ModelTurn.METADATA_KEY) instanceof String stored) ? stored : message;
		if (!(key instanceof String) && isOnlyText(message)) {
			String answer = new SpringAiMetadata(message).answerText();
			return answer.isBlank() ? ModelStep.EMPTY : ModelStep.of(Content.text(Parts.MODEL, answer));
		}
		MessageContent content = MessageContent.of(message);
		Written known = this.cache.get(key, Written.class);
		if (known != null && known.rules.writesLike(this.rules) && known.content.equals(content)) {
			return known.step;
		}
		StepDraft draft = this.replay.draft(message);
		if (draft == null) {
			return this.rebuild.draft(message).write(this.rules);
		}
		ModelStep step = draft.write(this.rules);
		// A step with media is not cached, because their bytes can be changed in place
		// and no comparison would show it.
		if (!draft.dependsOnTools && content.media().isEmpty()) {
			Written written = new Written(this.rules, content, step);
			this.cache.put(key, written, written.bytes());
		}
		return step;
	}

	// Most chat memories give an answer back in this form.
	private static boolean isOnlyText(AssistantMessage message) {
		return SpringAiLine.HAS_PARTS ? MessageParts.isOnlyText(message) && MessageParts.storedTurn(message) == null
				: !message.hasToolCalls() && message.getMedia().isEmpty();
	}

	/**
	 * A step, and all that it was written from besides the stored turn.
	 */
	private record Written(HistoryRules rules, MessageContent content, ModelStep step) {

		// Text and arguments count twice, as strings and as JSON.
		long bytes() {
			return 2 * this.step.contents().stream().mapToLong(Content::size).sum() + this.content.findings().length();
		}

	}

}
