package dev.geminitools.chat;

import org.springframework.ai.retry.TransientAiException;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiHttpError;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.internal.plan.Planning;
import dev.geminitools.internal.support.GeminiMeters;
import dev.geminitools.internal.transport.Cancellation;
import dev.geminitools.internal.transport.Retries;
import dev.geminitools.internal.wire.Continuation;
import dev.geminitools.internal.wire.ModelReply;

/**
 * Gets one whole reply to a round's plan, through retries, fallbacks, repairs and the
 * hops of a long answer. Each of those has its own bound.
 */
final class Sender {

	private final Planning planning;

	private final Handover handover;

	private final RoundResponses responses;

	private final Retries.Budget retries;

	private final GeminiMeters meters;

	private Continuation reply;

	private boolean retriedOverload;

	Sender(Planning planning, Handover handover, RoundResponses responses, Engine engine) {
		this.planning = planning;
		this.handover = handover;
		this.responses = responses;
		this.retries = engine.retries().start();
		this.meters = engine.meters();
		this.reply = handover.startReply(planning.plan());
	}

	ModelReply send() {
		while (true) {
			try {
				if (!attempt()) {
					return this.reply.reply();
				}
			}
			catch (TransientAiException ex) {
				if (!this.handover.canResume() || !recover(ex)) {
					throw ex;
				}
			}
			catch (GeminiApiException ex) {
				if (!canStartOver() || !recover(ex.getError())) {
					throw this.planning.explain(ex, this.reply.token() != null);
				}
			}
		}
	}

	// True when the answer goes on.
	private boolean attempt() {
		if (this.handover.cancellation().isCancelled()) {
			throw new GeminiRequestException("The request was cancelled.");
		}
		this.responses.startAttempt();
		this.reply.startAttempt();
		try {
			this.handover.attempt(this.planning.plan().toRequest(this.planning.corrections(), this.reply.token()),
					this.reply);
		}
		finally {
			this.meters.spent(this.planning.plan().capabilities().model(), this.reply.reply().usage());
			this.responses.spend(this.reply.reply());
		}
		this.planning.accepted();
		return this.reply.endAttempt();
	}

	// A token belongs to the very request that it came from.
	private boolean canStartOver() {
		return this.reply.token() == null && this.handover.canResume();
	}

	private boolean recover(TransientAiException failure) {
		Cancellation cancellation = this.handover.cancellation();
		if (!(failure instanceof GeminiTransientApiException api) || !canFallBack(api.getError())) {
			return this.retries.awaitRetry(failure, cancellation);
		}
		if (!this.retriedOverload && this.retries.awaitRetry(failure, cancellation)) {
			this.retriedOverload = true;
		}
		else {
			fallBack(api.getError());
		}
		return true;
	}

	private boolean recover(GeminiHttpError refusal) {
		if (this.planning.repair(refusal)) {
			return true;
		}
		if (!canFallBack(refusal)) {
			return false;
		}
		fallBack(refusal);
		return true;
	}

	private boolean canFallBack(GeminiHttpError error) {
		return canStartOver() && this.handover.isUntouched() && !this.handover.cancellation().isCancelled()
				&& this.planning.hasFallbackAfter(error);
	}

	private void fallBack(GeminiHttpError error) {
		this.planning.fallBack(error);
		this.retriedOverload = false;
		this.reply = this.handover.startReply(this.planning.plan());
	}

}
