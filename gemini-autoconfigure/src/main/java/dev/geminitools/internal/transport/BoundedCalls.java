package dev.geminitools.internal.transport;

import java.lang.reflect.Field;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

import com.google.genai.ApiClient;
import com.google.genai.Client;
import io.micrometer.context.ContextSnapshotFactory;
import okhttp3.OkHttpClient;
import org.springframework.util.ReflectionUtils;

import dev.geminitools.error.GeminiTimeoutException;

/**
 * Holds a plain client's calls to the timeout. From 2.x the SDK's own bounds only each
 * read, and a read that is blocked ignores interrupts.
 */
final class BoundedCalls {

	private static final ContextSnapshotFactory CONTEXT = ContextSnapshotFactory.builder().build();

	private final boolean needsCallersThread;

	BoundedCalls(Client client) {
		this.needsCallersThread = mayHaveInterceptors(client);
	}

	// They may read any of the caller's thread-local values.
	private static boolean mayHaveInterceptors(Client client) {
		Field field = ReflectionUtils.findField(Client.class, null, ApiClient.class);
		if (field == null || !field.trySetAccessible()
				|| !(ReflectionUtils.getField(field, client) instanceof ApiClient api)) {
			return true;
		}
		OkHttpClient http = api.httpClient();
		return !http.networkInterceptors().isEmpty() || http.interceptors()
			.stream()
			.anyMatch((interceptor) -> !interceptor.getClass().getPackageName().equals(Client.class.getPackageName()));
	}

	String run(Callable<String> call, Duration timeout) throws ExecutionException {
		try {
			return this.needsCallersThread ? here(call, timeout) : elsewhere(call, timeout);
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
			throw Watchdog.interrupted();
		}
	}

	// Cancelling the task interrupts this thread, which the next read notices.
	private static String here(Callable<String> call, Duration timeout)
			throws ExecutionException, InterruptedException {
		FutureTask<String> task = new FutureTask<>(call);
		Cancellation cancellation = new Cancellation((reason) -> task.cancel(reason instanceof GeminiTimeoutException));
		try (Watchdog watchdog = Watchdog.start(cancellation, timeout)) {
			task.run();
			if (!task.isCancelled()) {
				return task.get();
			}
			RuntimeException verdict = watchdog.verdict().orElseThrow();
			if (verdict instanceof GeminiTimeoutException) {
				// That interrupt was ours.
				Thread.interrupted();
			}
			throw verdict;
		}
	}

	private static String elsewhere(Callable<String> call, Duration timeout)
			throws ExecutionException, InterruptedException {
		Watchdog.refuseIfInterrupted();
		Future<String> reply = Workers.PLATFORM.submit(CONTEXT.captureAll().wrap(call));
		try {
			return reply.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
		}
		catch (TimeoutException ex) {
			throw new GeminiTimeoutException(timeout);
		}
		finally {
			reply.cancel(true);
		}
	}

}
