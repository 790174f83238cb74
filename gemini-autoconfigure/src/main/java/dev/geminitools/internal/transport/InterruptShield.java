package dev.geminitools.internal.transport;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

import com.google.common.base.Throwables;
import okhttp3.Interceptor;
import okhttp3.Protocol;
import okhttp3.Response;

/**
 * Keeps the caller's thread from writing to a connection that others share. An interrupt
 * there would leave half a frame, and on a virtual thread it closes the socket. As the
 * last interceptor, it leaves the application's own on the caller's thread.
 */
final class InterruptShield implements Interceptor {

	@Override
	public Response intercept(Chain chain) throws IOException {
		Protocol protocol = Objects.requireNonNull(chain.connection()).protocol();
		if (protocol == Protocol.HTTP_1_1 || protocol == Protocol.HTTP_1_0) {
			return chain.proceed(chain.request());
		}
		CompletableFuture<Response> reply = new CompletableFuture<>();
		Workers.LIGHTEST.execute(() -> {
			try {
				reply.complete(chain.proceed(chain.request()));
			}
			catch (IOException | RuntimeException | Error ex) {
				reply.completeExceptionally(ex);
			}
		});
		try {
			return await(reply, chain);
		}
		catch (InterruptedException ex) {
			// Cancelling resets the call's stream, so a late reply holds nothing.
			chain.call().cancel();
			Thread.currentThread().interrupt();
			throw new InterruptedIOException("interrupted");
		}
		catch (ExecutionException ex) {
			Throwable cause = Objects.requireNonNull(ex.getCause());
			Throwables.throwIfUnchecked(cause);
			throw (IOException) cause;
		}
	}

	private static Response await(CompletableFuture<Response> reply, Chain chain)
			throws IOException, InterruptedException, ExecutionException {
		while (true) {
			try {
				return reply.get(1, TimeUnit.SECONDS);
			}
			catch (TimeoutException ex) {
				// Cancelling does not end a write to a socket that takes no more.
				if (chain.call().isCanceled()) {
					throw new IOException("Canceled", ex);
				}
			}
		}
	}

}
