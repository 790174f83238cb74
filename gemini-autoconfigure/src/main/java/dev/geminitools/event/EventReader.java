package dev.geminitools.event;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.model.MessageAggregator;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.ai.retry.NonTransientAiException;
import reactor.core.publisher.Flux;

import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.binding.CheckFailedException;
import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.springai21.WaitingCalls;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.internal.wire.StreamNote;

/**
 * Turns one subscription's chunks into events.
 */
final class EventReader {

	private static final GeminiEvent.Sources NO_SOURCES = new GeminiEvent.Sources(List.of(), List.of(), List.of(), "",
			List.of(), List.of(), List.of());

	private final @Nullable StructuredOutputConverter<?> converter;

	private final boolean showsDrafts;

	private Draft draft = new Draft();

	private GeminiEvent.Sources sources = NO_SOURCES;

	private StreamNote.@Nullable RoundEnded lastRound;

	private ChatResponseMetadata metadata = new ChatResponseMetadata();

	private boolean paused;

	EventReader(@Nullable StructuredOutputConverter<?> converter, boolean showsDrafts) {
		this.showsDrafts = showsDrafts;
		this.converter = converter;
	}

	Flux<GeminiEvent> read(Flux<ChatResponse> chunks) {
		AtomicReference<ChatResponse> joined = new AtomicReference<>(new ChatResponse(List.of()));
		return new MessageAggregator().aggregate(chunks, joined::set)
			// An error must not overtake the events that a slow subscriber has yet to
			// get.
			.concatMapDelayError((chunk) -> Flux.fromIterable(eventsOf(chunk)))
			.concatWith(Flux.defer(() -> Flux.fromIterable(finish(Objects.requireNonNull(joined.get())))));
	}

	private List<GeminiEvent> eventsOf(ChatResponse chunk) {
		Object note = chunk.getMetadata().get(StreamNote.METADATA_KEY);
		if (note instanceof StreamNote.Draft piece) {
			return this.showsDrafts ? this.draft.add(piece.text()) : List.of();
		}
		if (note instanceof StreamNote.Correction correction) {
			this.draft = new Draft();
			// A correction's reason quotes the values that it objects to.
			return List
				.of(new GeminiEvent.Correction(this.showsDrafts ? correction.reason() : "The reply was not accepted."));
		}
		if (note instanceof StreamNote.RoundEnded round) {
			return endRound(round);
		}
		Object tool = chunk.getMetadata().get(ToolEvents.METADATA_KEY);
		return (tool instanceof GeminiEvent event) ? List.of(event) : contentOf(chunk);
	}

	private List<GeminiEvent> endRound(StreamNote.RoundEnded round) {
		List<GeminiEvent> events = new ArrayList<>(2);
		GeminiResponse found = GeminiResponse.from(round.lastChunk());
		GeminiEvent.Sources sources = new GeminiEvent.Sources(found.sources(), found.spans(), found.queries(),
				found.searchEntryPoint(), found.urls(), found.codeRuns(), found.citations());
		if (!sources.equals(this.sources)) {
			events.add(sources);
		}
		if (this.draft.isAnswer() && round.lastChunk().hasToolCalls()) {
			events.add(new GeminiEvent.Correction("The answer came before the results of its tool calls."));
		}
		this.sources = sources;
		this.draft = new Draft();
		this.lastRound = round;
		return events;
	}

	private List<GeminiEvent> contentOf(ChatResponse chunk) {
		this.metadata = chunk.getMetadata();
		List<GeminiEvent> events = new ArrayList<>(2);
		String thought = GeminiResponse.from(chunk).thoughtDelta();
		if (!thought.isEmpty()) {
			events.add(new GeminiEvent.Thought(thought));
		}
		if (this.converter == null && !textOf(chunk).isEmpty()) {
			events.add(new GeminiEvent.Text(textOf(chunk)));
		}
		Map<String, ToolCall> waiting = SpringAiLine.HAS_PARTS ? WaitingCalls.of(chunk) : Map.of();
		if (!waiting.isEmpty() && this.lastRound != null) {
			List<GeminiEvent.ApprovalNeeded.Call> calls = new ArrayList<>();
			waiting.forEach((key, call) -> calls
				.add(new GeminiEvent.ApprovalNeeded.Call(key, call.name(), ToolEvents.argumentsOf(call))));
			ChatResponse whole = this.lastRound.response();
			PausedTurns.copyId(chunk, whole);
			events.add(new GeminiEvent.ApprovalNeeded(List.copyOf(calls), this.lastRound.prompt(),
					Confirmations.markAsPaused(whole, List.copyOf(waiting.keySet()))));
		}
		this.paused |= !waiting.isEmpty();
		return events;
	}

	// Spring AI's aggregator keeps little of the response's metadata.
	private List<GeminiEvent> finish(ChatResponse joined) {
		ChatResponse response = new ChatResponse(joined.getResults(), this.metadata);
		Generation generation = response.getResult();
		String reason = (generation != null) ? generation.getMetadata().getFinishReason() : null;
		GeminiEvent finished = new GeminiEvent.Finished(Objects.requireNonNullElse(reason, ""),
				this.metadata.getModel(), this.metadata.getUsage(), response);
		return (this.converter == null || this.paused) ? List.of(finished)
				: List.of(new GeminiEvent.Answer(bind(this.converter, textOf(response))), finished);
	}

	// Text that the model has not checked, such as an advisor's, can still fail here.
	private static Object bind(StructuredOutputConverter<?> converter, String text) {
		try {
			return Objects.requireNonNull(converter.convert(text), "the answer is null");
		}
		catch (NonTransientAiException ex) {
			throw ex;
		}
		catch (RuntimeException ex) {
			throw (GeminiOutputException) new GeminiOutputException(List.of(String.valueOf(ex.getMessage())), text)
				.initCause(ex);
		}
		catch (Throwable ex) {
			// Reactor does not signal a fatal Error, so it is wrapped.
			throw new CheckFailedException("Converting Gemini's answer", ex);
		}
	}

	private static String textOf(ChatResponse response) {
		Generation generation = response.getResult();
		return (generation != null) ? Objects.requireNonNullElse(generation.getOutput().getText(), "") : "";
	}

}
