package dev.geminitools.internal.transport;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ProtocolException;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

import okhttp3.Connection;
import okhttp3.ConnectionPool;
import okhttp3.Interceptor;
import okhttp3.Protocol;
import okhttp3.Response;

/**
 * Prepares new connections, and replaces pooled ones that the server has closed.
 */
final class Connections {

	// A connection that the server had closed fails within a round trip. A later failure
	// means that Gemini was at work.
	private static final long STALE_WITHIN_NANOS = TimeUnit.SECONDS.toNanos(5);

	private static final int MAX_REPLACEMENTS = 2;

	// With these statuses, OkHttp may send the HTTP request again, with credentials or on
	// another connection.
	private static final Set<Integer> CHALLENGES = Set.of(401, 407, 421);

	// When each connection last took bytes. It is static, since several clients can share
	// a pool.
	private static final Map<Connection, AtomicLong> USED = Collections.synchronizedMap(new WeakHashMap<>());

	private final ConnectionPool pool;

	Connections(ConnectionPool pool) {
		this.pool = pool;
	}

	// Runs as an application interceptor, since only those may proceed more than once.
	Response replaceStale(Interceptor.Chain chain) throws IOException {
		for (int replaced = 0;; replaced++) {
			try {
				return chain.proceed(chain.request());
			}
			catch (StaleException ex) {
				if (replaced == MAX_REPLACEMENTS) {
					throw ex.failure;
				}
				// Whatever closed this connection has most likely closed the other idle
				// ones.
				this.pool.evictAll();
			}
		}
	}

	// Runs as a network interceptor, since only those see the connection.
	Response send(Interceptor.Chain chain) throws IOException {
		boolean reused = !prepareIfNew(chain);
		long start = System.nanoTime();
		setChallenged(chain, false);
		Response response;
		try {
			response = chain.proceed(chain.request());
		}
		catch (InterruptedIOException | ProtocolException ex) {
			throw ex;
		}
		catch (IOException ex) {
			throw (reused && isJustStarted(chain, start)) ? new StaleException(ex) : ex;
		}
		// Some servers send a 408 on an idle connection as they close it.
		if (reused && response.code() == 408 && "close".equalsIgnoreCase(response.header("Connection"))
				&& isJustStarted(chain, start)) {
			response.close();
			throw new StaleException(new IOException("The server closed an idle connection with HTTP 408"));
		}
		setChallenged(chain, CHALLENGES.contains(response.code()));
		return RetryAfter.safeForOkHttp(response);
	}

	// Sets TCP_NODELAY, because with Nagle's algorithm a large body's end waits for a
	// delayed acknowledgement.
	static boolean prepareIfNew(Interceptor.Chain chain) throws IOException {
		Connection connection = Objects.requireNonNull(chain.connection());
		boolean isNew = USED.putIfAbsent(connection, new AtomicLong(System.nanoTime())) == null;
		if (isNew) {
			connection.socket().setTcpNoDelay(true);
		}
		return isNew;
	}

	// In System.nanoTime(), for a connection that has been prepared.
	static AtomicLong lastWriteTo(Connection connection) {
		return Objects.requireNonNull(USED.get(connection));
	}

	static boolean isShared(Interceptor.Chain chain) {
		Protocol protocol = Objects.requireNonNull(chain.connection()).protocol();
		return protocol != Protocol.HTTP_1_1 && protocol != Protocol.HTTP_1_0;
	}

	private static boolean isJustStarted(Interceptor.Chain chain, long start) {
		return System.nanoTime() - start < STALE_WITHIN_NANOS && !chain.call().isCanceled()
				&& !Thread.currentThread().isInterrupted();
	}

	private static void setChallenged(Interceptor.Chain chain, boolean challenged) {
		if (chain.request().body() instanceof PiecedBody body) {
			body.setChallenged(challenged);
		}
	}

	private static final class StaleException extends IOException {

		private final IOException failure;

		StaleException(IOException failure) {
			super(failure);
			this.failure = failure;
		}

	}

}
