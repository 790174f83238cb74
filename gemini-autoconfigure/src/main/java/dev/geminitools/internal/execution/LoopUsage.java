package dev.geminitools.internal.execution;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

import com.google.genai.types.GenerateContentResponseUsageMetadata;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.google.genai.metadata.GoogleGenAiUsage;
import org.springframework.ai.support.UsageCalculator;

import dev.geminitools.internal.wire.TokenUsage;

/**
 * Every kind of token over the rounds of a loop. Spring AI's own sum keeps three kinds.
 */
final class LoopUsage {

	private final List<AtomicReference<GenerateContentResponseUsageMetadata>> rounds = new CopyOnWriteArrayList<>();

	// Each chunk of a stream has the usage of its round so far.
	Consumer<ChatClientResponse> startRound() {
		AtomicReference<GenerateContentResponseUsageMetadata> round = new AtomicReference<>();
		this.rounds.add(round);
		return (response) -> {
			ChatResponse chat = response.chatResponse();
			if (chat != null && chat.getMetadata().getUsage() instanceof GoogleGenAiUsage usage
					&& !UsageCalculator.isEmpty(usage)
					&& usage.getNativeUsage() instanceof GenerateContentResponseUsageMetadata counts) {
				round.set(counts);
			}
		};
	}

	ChatClientResponse addTo(ChatClientResponse response) {
		ChatResponse chat = response.chatResponse();
		if (chat == null || UsageCalculator.isEmpty(chat.getMetadata().getUsage())
				|| (this.rounds.size() == 1 && chat.getMetadata().getUsage() instanceof GoogleGenAiUsage)) {
			return response;
		}
		List<GenerateContentResponseUsageMetadata> counts = this.rounds.stream()
			.map(AtomicReference::get)
			.filter(Objects::nonNull)
			.toList();
		return counts.isEmpty() ? response
				: response.mutate().chatResponse(UsageCalculator.withUsage(chat, TokenUsage.total(counts))).build();
	}

}
