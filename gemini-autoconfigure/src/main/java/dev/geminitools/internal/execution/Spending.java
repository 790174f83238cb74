package dev.geminitools.internal.execution;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;

import com.google.genai.types.GenerateContentResponseUsageMetadata;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.metadata.DefaultUsage;
import org.springframework.ai.chat.metadata.EmptyUsage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.google.genai.metadata.GoogleGenAiUsage;
import org.springframework.ai.support.UsageCalculator;

import dev.geminitools.error.GeminiFailure;
import dev.geminitools.internal.wire.TokenUsage;

/**
 * What a request has cost and done so far. It keeps every kind of token, where Spring
 * AI's own sum keeps three.
 */
public final class Spending {

	private final List<AtomicReference<Usage>> rounds = new CopyOnWriteArrayList<>();

	private final AtomicInteger requests = new AtomicInteger();

	private final List<ToolCall> toolsThatRan = new CopyOnWriteArrayList<>();

	// Each chunk of a stream has the usage of its round so far.
	Consumer<Usage> startRound() {
		AtomicReference<Usage> round = new AtomicReference<>(new EmptyUsage());
		this.rounds.add(round);
		return round::set;
	}

	void startRequest(Budget budget) {
		requireRoom(budget);
		this.requests.incrementAndGet();
	}

	void requireRoom(Budget budget) {
		budget.requireRoom(billed().mapToLong(Usage::getTotalTokens).sum(), this.requests.get());
	}

	void toolStarts(ToolCall call) {
		this.toolsThatRan.add(call);
	}

	public List<ToolCall> toolsThatRan() {
		return List.copyOf(this.toolsThatRan);
	}

	private Stream<Usage> billed() {
		return this.rounds.stream().map(AtomicReference::get).filter((usage) -> !UsageCalculator.isEmpty(usage));
	}

	public Usage usage() {
		List<Usage> billed = billed().toList();
		if (billed.size() < 2) {
			return billed.isEmpty() ? new EmptyUsage() : billed.get(0);
		}
		if (billed.stream().allMatch(GoogleGenAiUsage.class::isInstance)) {
			return TokenUsage.total(billed.stream()
				.map((usage) -> (GenerateContentResponseUsageMetadata) Objects.requireNonNull(usage.getNativeUsage()))
				.toList());
		}
		return new DefaultUsage(billed.stream().mapToInt(Usage::getPromptTokens).sum(),
				billed.stream().mapToInt(Usage::getCompletionTokens).sum(),
				billed.stream().mapToInt(Usage::getTotalTokens).sum());
	}

	public ChatClientResponse addTo(ChatClientResponse response) {
		ChatResponse chat = response.chatResponse();
		if (chat == null || UsageCalculator.isEmpty(chat.getMetadata().getUsage())
				|| (this.rounds.size() == 1 && chat.getMetadata().getUsage() instanceof GoogleGenAiUsage)) {
			return response;
		}
		Usage total = usage();
		return UsageCalculator.isEmpty(total) ? response
				: response.mutate().chatResponse(UsageCalculator.withUsage(chat, total)).build();
	}

	// Makes the figures readable through GeminiFailure.
	public <T extends Throwable> T noteOn(T failure) {
		if (Stream.of(failure.getSuppressed())
			.noneMatch((suppressed) -> suppressed instanceof Note note && note.spending == this)) {
			failure.addSuppressed(new Note(this));
		}
		return failure;
	}

	/**
	 * An advisor parameter through which code around the advisors, such as the conversion
	 * of an answer, can say what the request had spent when it fails.
	 */
	public static final class Receipt {

		public static final String KEY = "gemini-tools.receipt";

		private volatile @Nullable Spending spending;

		public void covers(Spending spending) {
			this.spending = spending;
		}

		public <T extends Throwable> T noteOn(T failure) {
			Spending spending = this.spending;
			return (spending != null) ? spending.noteOn(failure) : failure;
		}

	}

	private static final class Note extends RuntimeException implements GeminiFailure {

		private static final long serialVersionUID = 1L;

		private final transient @Nullable Spending spending;

		Note(Spending spending) {
			super(null, null, false, false);
			this.spending = spending;
		}

		@Override
		public Usage getUsage() {
			return (this.spending != null) ? this.spending.usage() : new EmptyUsage();
		}

		@Override
		public List<ToolCall> getToolsThatRan() {
			return (this.spending != null) ? this.spending.toolsThatRan() : List.of();
		}

		@Override
		public String getMessage() {
			return "The request had spent %d tokens, and started the tools %s".formatted(getUsage().getTotalTokens(),
					getToolsThatRan().stream().map(ToolCall::name).toList());
		}

	}

}
