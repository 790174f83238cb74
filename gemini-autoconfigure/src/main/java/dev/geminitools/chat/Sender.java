package dev.geminitools.chat;

import org.springframework.ai.retry.TransientAiException;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiHttpError;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.internal.plan.RoundState;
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

	private final RoundState state;

	private final ReplyDelivery delivery;

	private final RoundResponses responses;

	private final Retries.Budget retries;

	private final GeminiMeters meters;

	private Continuation reply;

	private boolean retriedOverload;

	Sender(RoundState state, ReplyDelivery delivery, RoundResponses responses, ModelComponents components) {
		this.state = state;
		this.delivery = delivery;
		this.responses = responses;
		this.retries = components.retries().start();
		this.meters = components.meters();
		this.reply = delivery.startReply(state.plan());
	}

	ModelReply send() {
		while (true) {
			try {
				if (!attempt()) {
					return this.reply.reply();
				}
			}
			catch (TransientAiException ex) {
				if (!this.delivery.canResume() || !recover(ex)) {
					throw ex;
				}
			}
			catch (GeminiApiException ex) {
				if (!canStartOver() || !recover(ex.getError())) {
					throw this.state.explain(ex, this.reply.token() != null);
				}
			}
		}
	}

	// Returns true when the answer continues in a further hop.
	private boolean attempt() {
		if (this.delivery.cancellation().isCancelled()) {
			throw new GeminiRequestException("The request was cancelled.");
		}
		this.responses.startAttempt();
		this.reply.startAttempt();
		try {
			this.delivery.attempt(this.state.plan().toRequest(this.state.corrections(), this.reply.token()),
					this.reply);
		}
		finally {
			this.meters.spent(this.state.plan().capabilities().model(), this.reply.reply().usage());
			this.responses.spend(this.reply.reply());
		}
		this.state.accepted();
		return this.reply.endAttempt();
	}

	// A continuation token is valid only with the HTTP request that it came from, so an
	// answer that has one cannot go to a repaired request or another model.
	private boolean canStartOver() {
		return this.reply.token() == null && this.delivery.canResume();
	}

	private boolean recover(TransientAiException failure) {
		Cancellation cancellation = this.delivery.cancellation();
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
		if (this.state.repair(refusal)) {
			return true;
		}
		if (!canFallBack(refusal)) {
			return false;
		}
		fallBack(refusal);
		return true;
	}

	private boolean canFallBack(GeminiHttpError error) {
		return canStartOver() && this.delivery.isUntouched() && !this.delivery.cancellation().isCancelled()
				&& this.state.hasFallbackAfter(error);
	}

	private void fallBack(GeminiHttpError error) {
		this.state.fallBack(error);
		this.retriedOverload = false;
		this.reply = this.delivery.startReply(this.state.plan());
	}

}
