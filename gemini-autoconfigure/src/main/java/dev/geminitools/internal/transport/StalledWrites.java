package dev.geminitools.internal.transport;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

import okhttp3.Connection;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.Buffer;
import okio.BufferedSink;
import okio.ForwardingSink;
import okio.Okio;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * Drops an HTTP/2 connection whose socket takes no more. OkHttp cannot: its ping, its
 * timeouts and its closing all wait for the lock that the blocked writer holds. This is
 * the last network interceptor, so that it runs on the thread that writes.
 *
 * @param limit how long nothing may be written to a connection while a request waits
 */
record StalledWrites(Duration limit) implements Interceptor {

	private static final Log logger = LogFactory.getLog(StalledWrites.class);

	private static final int CHECKS_WITHIN_LIMIT = 10;

	private static final int SLICE = 64 * 1024;

	@Override
	public Response intercept(Chain chain) throws IOException {
		Request request = chain.request();
		RequestBody body = request.body();
		if (body == null || !Connections.isShared(chain)) {
			return chain.proceed(request);
		}
		Upload upload = new Upload(body, Objects.requireNonNull(chain.connection()), this.limit);
		try {
			return chain.proceed(request.newBuilder().method(request.method(), upload).build());
		}
		finally {
			upload.checks.cancel(false);
		}
	}

	private static final class Upload extends RequestBody {

		private final Thread writer = Thread.currentThread();

		private final RequestBody body;

		private final Socket socket;

		private final AtomicLong connectionWrote;

		private final Duration limit;

		private final Future<?> checks;

		private long waitingSince = System.nanoTime();

		Upload(RequestBody body, Connection connection, Duration limit) {
			this.body = body;
			this.socket = connection.socket();
			this.connectionWrote = Connections.lastWriteTo(connection);
			this.limit = limit;
			long period = limit.toNanos() / CHECKS_WITHIN_LIMIT;
			this.checks = Workers.TIMER.scheduleWithFixedDelay(this::check, period, period, TimeUnit.NANOSECONDS);
		}

		@Override
		public @Nullable MediaType contentType() {
			return this.body.contentType();
		}

		@Override
		public long contentLength() throws IOException {
			return this.body.contentLength();
		}

		@Override
		public boolean isOneShot() {
			return this.body.isOneShot();
		}

		@Override
		public void writeTo(BufferedSink sink) throws IOException {
			BufferedSink watched = Okio.buffer(new ForwardingSink(sink) {

				@Override
				public void write(Buffer source, long byteCount) throws IOException {
					for (long left = byteCount; left > 0; left -= SLICE) {
						super.write(source, Math.min(left, SLICE));
						Upload.this.connectionWrote.set(System.nanoTime());
					}
				}

			});
			this.body.writeTo(watched);
			// Closing writes the last frame, which can block like any other.
			watched.close();
			this.checks.cancel(false);
		}

		private void check() {
			long now = System.nanoTime();
			if (waitsForTheServersWindow()) {
				this.waitingSince = now;
			}
			else if (Math.min(now - this.waitingSince, now - this.connectionWrote.get()) >= this.limit.toNanos()) {
				this.waitingSince = now;
				Workers.PLATFORM.execute(this::drop);
			}
		}

		// A busy server holds a request back by flow control. That wait is on a monitor
		// and leaves the socket free, so the pings tell whether the server is there.
		private boolean waitsForTheServersWindow() {
			StackTraceElement[] stack = this.writer.getStackTrace();
			return stack.length > 0 && stack[0].getClassName().equals(Object.class.getName());
		}

		private void drop() {
			try (Socket stalled = this.socket) {
				// Otherwise TLS would wait for the blocked writer, to say goodbye.
				stalled.setSoLinger(true, 0);
				logger.warn("The connection to " + stalled.getRemoteSocketAddress() + " took no data for "
						+ this.limit.toMillis() + " ms, so it is dropped.");
			}
			catch (IOException ex) {
				logger.debug("The stalled connection was closed already.", ex);
			}
		}

	}

}
