package dev.geminitools.internal.transport;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

import okhttp3.Interceptor;
import okhttp3.Response;
import okhttp3.ResponseBody;

import dev.geminitools.internal.wire.ReplySize;

/**
 * Keeps the caller's thread off a connection that others share. An interrupt during a
 * write would leave half a frame, and on a virtual thread it closes the socket. Before
 * Java 24, waiting for the reply would also pin a virtual thread. The application's
 * interceptors come before this one, so they stay on the caller's thread.
 */
final class InterruptShield implements Interceptor {

	@Override
	public Response intercept(Chain chain) throws IOException {
		if (!Connections.isShared(chain)) {
			return chain.proceed(chain.request());
		}
		FutureTask<Response> reply = new FutureTask<>(() -> buffered(chain.proceed(chain.request())));
		Workers.LIGHTEST.execute(reply);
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
			throw Workers.failureOf(ex, IOException.class);
		}
	}

	// Waits for as much of the body as the caller will read.
	private static Response buffered(Response response) {
		ResponseBody body = Objects.requireNonNull(response.body());
		try {
			if (!response.isRedirect() && body.contentLength() <= ReplySize.MAX_BYTES) {
				body.source().request((response.isSuccessful() ? ReplySize.MAX_BYTES : Failures.MAX_ERROR_BYTES) + 1);
			}
		}
		catch (IOException ex) {
			// The caller's own read of the body fails too. Thrown from here, the failure
			// would be taken for a stale connection.
		}
		return response;
	}

	private static Response await(FutureTask<Response> reply, Chain chain)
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
