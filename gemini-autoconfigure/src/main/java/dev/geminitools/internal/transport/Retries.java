package dev.geminitools.internal.transport;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.util.backoff.BackOffExecution;

import dev.geminitools.error.GeminiHttpError;
import dev.geminitools.error.GeminiTimeoutException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.internal.support.GeminiMeters;

/**
 * The one retry layer: a policy says how often and how soon, unless the server names the
 * delay.
 */
public final class Retries {

	private static final Log logger = LogFactory.getLog(Retries.class);

	// Server errors that a retry cannot mend.
	private static final Set<Integer> LASTING = Set.of(501, 505, 506, 508, 510, 511);

	private static final int MAX_JITTER_PERCENT = 25;

	private final RetryPolicy policy;

	private final Duration maxWait;

	private final GeminiMeters meters;

	public Retries(RetryPolicy policy, Duration maxWait, GeminiMeters meters) {
		this.policy = policy;
		this.maxWait = maxWait;
		this.meters = meters;
	}

	public static boolean isTransient(int statusCode) {
		return statusCode == 408 || statusCode == 429 || statusCode == 499
				|| (statusCode >= 500 && !LASTING.contains(statusCode));
	}

	public Budget start() {
		return new Budget();
	}

	private @Nullable Duration waitAfter(TransientAiException ex, BackOffExecution backOff) {
		GeminiHttpError error = (ex instanceof GeminiTransientApiException api) ? api.getError() : null;
		if (ex instanceof GeminiTimeoutException || (error != null && (error.dailyQuota() || error.spendingCap()))
				|| !this.policy.shouldRetry(ex)) {
			return null;
		}
		long millis = backOff.nextBackOff();
		if (millis == BackOffExecution.STOP) {
			return null;
		}
		Duration named = (error != null) ? error.retryDelay() : null;
		return (named != null && named.toMillis() > 0) ? named : Duration.ofMillis(millis);
	}

	private boolean passesPolicyTimeout(long start, Duration wait) {
		Duration limit = this.policy.getTimeout();
		return !limit.isZero() && wait.plusNanos(System.nanoTime() - start).compareTo(limit) > 0;
	}

	private static void sleep(Duration wait, Cancellation cancellation, TransientAiException failure) {
		try {
			if (!cancellation.sleep(wait)) {
				throw failure;
			}
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
			throw failure;
		}
	}

	/**
	 * The retries and the waiting time that one request has left.
	 */
	public final class Budget {

		private final long start = System.nanoTime();

		private final BackOffExecution backOff = Retries.this.policy.getBackOff().start();

		private Duration waited = Duration.ZERO;

		private Budget() {
		}

		// False, at once, when the request is not to be sent again. Throws the failure
		// when the wait is cancelled or interrupted.
		public boolean awaitRetry(TransientAiException failure, Cancellation cancellation) {
			Duration wait = cancellation.isCancelled() ? null : waitAfter(failure, this.backOff);
			if (wait == null || this.waited.plus(wait).compareTo(Retries.this.maxWait) > 0
					|| passesPolicyTimeout(this.start, wait)) {
				return false;
			}
			// Jitter spreads out callers that failed together. It only adds to the wait,
			// so that none comes back before the server's delay.
			long spare = TimeUnit.MILLISECONDS.convert(Retries.this.maxWait.minus(this.waited).minus(wait));
			long jitter = ThreadLocalRandom.current()
				.nextLong(Math.min(spare, wait.toMillis() * MAX_JITTER_PERCENT / 100) + 1);
			this.waited = this.waited.plus(wait).plusMillis(jitter);
			logger.warn("Trying again in " + wait.toMillis() + " ms, plus " + jitter + " ms of jitter. "
					+ failure.getMessage());
			sleep(wait.plusMillis(jitter), cancellation, failure);
			Retries.this.meters.retried(failure);
			return true;
		}

	}

}
