package dev.geminitools.internal.execution;

import java.util.List;
import java.util.stream.IntStream;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.tool.ToolCallback;

import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.support.ConfirmationRules;

/**
 * Which of a round's calls wait for a person.
 *
 * @param calls the calls that the rules were asked about
 * @param waits the answer for each
 */
record RoundConfirmation(List<ToolCall> calls, List<ConfirmationRules.Wait> waits) {

	static RoundConfirmation ask(ConfirmationRules rules, ToolBatch batch) {
		return new RoundConfirmation(batch.list(), batch.list().stream().map((call) -> {
			ToolCallback tool = batch.toolOf(call);
			return rules.ask(call, (tool != null) ? tool.getToolMetadata() : null);
		}).toList());
	}

	boolean any() {
		return this.waits.stream().anyMatch((wait) -> wait != ConfirmationRules.Wait.NO);
	}

	boolean anyByApplication() {
		return this.waits.contains(ConfirmationRules.Wait.BY_APPLICATION);
	}

	boolean waits(int index) {
		return this.waits.get(index) != ConfirmationRules.Wait.NO;
	}

	List<String> keysIn(AssistantMessage message) {
		List<String> keys = Confirmations.keysOf(message);
		return IntStream.range(0, keys.size()).filter(this::waits).mapToObj(keys::get).toList();
	}

}
