package dev.geminitools.transport;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.util.backoff.BackOffExecution;

import dev.geminitools.error.GeminiHttpError;
import dev.geminitools.error.GeminiTimeoutException;
import dev.geminitools.error.GeminiTransientApiException;

/**
 * The one retry layer: a policy says how often and how soon, unless Gemini names the
 * delay. Internal: not for applications.
 *
 * @since 0.1.0
 */
public final class Retries {

	private static final Log logger = LogFactory.getLog(Retries.class);

	private final RetryPolicy policy;

	private final Duration maxWait;

	private final GeminiMeters meters;

	public Retries(RetryPolicy policy, Duration maxWait, GeminiMeters meters) {
		this.policy = policy;
		this.maxWait = maxWait;
		this.meters = meters;
	}

	public static boolean isTransient(int statusCode) {
		return statusCode == 408 || statusCode == 429 || statusCode >= 500;
	}

	public <T> T run(Supplier<T> attempt, BooleanSupplier repeatable, Cancellation cancellation) {
		long start = System.nanoTime();
		BackOffExecution backOff = this.policy.getBackOff().start();
		Duration waited = Duration.ZERO;
		while (true) {
			try {
				return attempt.get();
			}
			catch (TransientAiException ex) {
				Duration wait = (repeatable.getAsBoolean() && !cancellation.isCancelled()) ? waitAfter(ex, backOff)
						: null;
				if (wait == null || waited.plus(wait).compareTo(this.maxWait) > 0 || passesPolicyTimeout(start, wait)) {
					throw ex;
				}
				waited = waited.plus(wait);
				logger.warn("Trying again in " + wait.toMillis() + " ms. " + ex.getMessage());
				sleep(wait, cancellation, ex);
				this.meters.retried(ex);
			}
		}
	}

	private @Nullable Duration waitAfter(TransientAiException ex, BackOffExecution backOff) {
		GeminiHttpError error = (ex instanceof GeminiTransientApiException api) ? api.getError() : null;
		if (ex instanceof GeminiTimeoutException || (error != null && error.dailyQuota())
				|| !this.policy.shouldRetry(ex)) {
			return null;
		}
		long millis = backOff.nextBackOff();
		if (millis == BackOffExecution.STOP) {
			return null;
		}
		return (error != null && error.retryDelay() != null) ? error.retryDelay() : Duration.ofMillis(millis);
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

}
