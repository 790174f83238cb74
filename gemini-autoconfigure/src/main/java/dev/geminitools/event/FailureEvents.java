package dev.geminitools.event;

import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.retry.TransientAiException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.error.GeminiBudgetException;
import dev.geminitools.error.GeminiFailure;
import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.error.GeminiToolCallException;
import dev.geminitools.error.GeminiToolLimitException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.event.GeminiEvent.Failed.Reason;
import dev.geminitools.internal.check.CandidateCheck;
import dev.geminitools.internal.springai21.UnknownCallException;

/**
 * Turns the error of an event stream into its last event.
 */
final class FailureEvents {

	private static final Log logger = LogFactory.getLog(GeminiEvents.class);

	// Causes can form a cycle.
	private static final int MAX_CAUSES = 20;

	private FailureEvents() {
	}

	static Flux<GeminiEvent> ending(Flux<GeminiEvent> events) {
		return Flux.defer(() -> {
			// Not every exception can carry a GeminiFailure's list of tools.
			AtomicBoolean toolStarted = new AtomicBoolean();
			return events
				.doOnNext((event) -> toolStarted.compareAndSet(false, event instanceof GeminiEvent.ToolStarted))
				.onErrorResume((failure) -> Mono.just(report(failure, toolStarted.get())));
		});
	}

	private static GeminiEvent report(Throwable failure, boolean toolStarted) {
		Reason reason = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
			.limit(MAX_CAUSES)
			.filter((cause) -> cause instanceof GeminiFailure || cause instanceof UnknownCallException)
			.findFirst()
			.map(FailureEvents::reasonOf)
			.orElse(Reason.INTERNAL);
		String id = UUID.randomUUID().toString().substring(0, 8);
		String message = "A request failed, and its page is told %s (id %s)".formatted(reason, id);
		if (reason == Reason.INTERNAL) {
			logger.error(message, failure);
		}
		else {
			logger.warn(message, failure);
		}
		return new GeminiEvent.Failed(id, reason, toolStarted, failure);
	}

	private static Reason reasonOf(Throwable failure) {
		if (failure instanceof GeminiTransientApiException api
				&& (api.getError().dailyQuota() || api.getError().spendingCap())) {
			return Reason.QUOTA;
		}
		if (failure instanceof TransientAiException) {
			return Reason.UNAVAILABLE;
		}
		if (failure instanceof GeminiPromptBlockedException) {
			return Reason.BLOCKED;
		}
		if (failure instanceof GeminiFinishException finish) {
			return reasonOf(finish.getFinishReason());
		}
		if (failure instanceof GeminiBudgetException || failure instanceof GeminiToolLimitException) {
			return Reason.LIMIT;
		}
		if (failure instanceof GeminiOutputException || failure instanceof GeminiToolCallException) {
			return Reason.NO_ANSWER;
		}
		if (failure instanceof UnknownCallException) {
			return Reason.UNKNOWN_CALL;
		}
		return (failure instanceof GeminiApprovalException) ? Reason.APPROVAL_GONE : Reason.INTERNAL;
	}

	private static Reason reasonOf(String finishReason) {
		if (CandidateCheck.FILTERS.contains(finishReason) || finishReason.endsWith("RECITATION")) {
			return Reason.BLOCKED;
		}
		return "MAX_TOKENS".equals(finishReason) ? Reason.LIMIT : Reason.NO_ANSWER;
	}

}
