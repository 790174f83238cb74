package dev.geminitools.samples.benchmarks;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * Answers requests with fixed replies and without parsing them, so that a benchmark
 * measures its client.
 */
final class SinkServer implements AutoCloseable {

	private static final String HEAD = "HTTP/1.1 200 OK\r\nContent-Type: ";

	private static final String CONTENT_LENGTH = "content-length:";

	// With a full backlog, a connection would wait a second for its next try.
	private final ServerSocket listener = new ServerSocket(0, 4096, InetAddress.getLoopbackAddress());

	private final ExecutorService threads = Executors.newCachedThreadPool((work) -> {
		Thread thread = new Thread(work, "sink-server");
		thread.setDaemon(true);
		return thread;
	});

	private final BlockingQueue<OutputStream> streams = new LinkedBlockingQueue<>();

	private final AtomicLong requests = new AtomicLong();

	private final List<byte[]> replies;

	private final boolean toolRounds;

	private volatile @Nullable List<byte[]> captured;

	// Calls get the bodies in a cycle. A stream is handed to the benchmark to write.
	SinkServer(String... bodies) throws IOException {
		this(false, Stream.of(bodies).map(SinkServer::asCall));
	}

	private SinkServer(boolean toolRounds, Stream<String> replies) throws IOException {
		this.toolRounds = toolRounds;
		this.replies = replies.map((reply) -> reply.getBytes(StandardCharsets.US_ASCII)).toList();
		inBackground(() -> {
			while (!this.listener.isClosed()) {
				Socket socket = this.listener.accept();
				inBackground(() -> serve(socket));
			}
		});
	}

	// For many conversations at once, as calls or streams.
	// A request that holds a result gets the answer, and any other the tool call.
	static SinkServer forToolRounds(String toolCall, String answer) throws IOException {
		return new SinkServer(true, Stream.of(asCall(toolCall), asCall(answer), asStream(toolCall), asStream(answer)));
	}

	private static String asCall(String body) {
		return whole("application/json", body);
	}

	private static String asStream(String body) {
		return whole("text/event-stream", "data: " + body + "\n\n");
	}

	private static String whole(String type, String body) {
		return HEAD + type + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
	}

	String baseUrl() {
		return "http://127.0.0.1:" + this.listener.getLocalPort();
	}

	// The bodies of the requests that the work sends.
	List<byte[]> capture(Runnable work) {
		List<byte[]> bodies = new CopyOnWriteArrayList<>();
		this.captured = bodies;
		work.run();
		this.captured = null;
		return bodies;
	}

	OutputStream nextStream() throws InterruptedException {
		return Objects.requireNonNull(this.streams.poll(30, TimeUnit.SECONDS), "No stream was opened");
	}

	// An empty text ends the stream.
	static void writeChunk(OutputStream stream, String text) throws IOException {
		stream.write((Integer.toHexString(text.length()) + "\r\n" + text + "\r\n").getBytes(StandardCharsets.US_ASCII));
	}

	private void serve(Socket socket) throws IOException {
		try (socket) {
			socket.setTcpNoDelay(true);
			InputStream in = new BufferedInputStream(socket.getInputStream());
			byte[] body = new byte[0];
			while (true) {
				boolean stream = readLine(in).contains("stream");
				int length = 0;
				for (String header = readLine(in); !header.isEmpty(); header = readLine(in)) {
					if (header.toLowerCase(Locale.ROOT).startsWith(CONTENT_LENGTH)) {
						length = Integer.parseInt(header.substring(CONTENT_LENGTH.length()).strip());
					}
				}
				body = (length <= body.length) ? body : new byte[length];
				in.readNBytes(body, 0, length);
				List<byte[]> captured = this.captured;
				if (captured != null) {
					captured.add(Arrays.copyOf(body, length));
				}
				if (this.toolRounds) {
					boolean hasResult = new String(body, 0, length, StandardCharsets.ISO_8859_1)
						.contains("functionResponse");
					socket.getOutputStream().write(this.replies.get((stream ? 2 : 0) + (hasResult ? 1 : 0)));
				}
				else {
					answer(socket.getOutputStream(), stream);
				}
			}
		}
	}

	private void answer(OutputStream out, boolean stream) throws IOException {
		if (stream) {
			out.write((HEAD + "text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n")
				.getBytes(StandardCharsets.US_ASCII));
			this.streams.add(out);
		}
		else {
			out.write(this.replies.get((int) (this.requests.getAndIncrement() % this.replies.size())));
		}
	}

	private static String readLine(InputStream in) throws IOException {
		StringBuilder line = new StringBuilder();
		for (int next = in.read(); next != '\n'; next = in.read()) {
			if (next < 0) {
				throw new EOFException();
			}
			line.append((char) next);
		}
		return line.toString().strip();
	}

	private void inBackground(SocketWork work) {
		this.threads.execute(() -> {
			try {
				work.run();
			}
			catch (IOException ex) {
				// A closed socket ends its work.
			}
		});
	}

	@Override
	public void close() throws IOException {
		this.listener.close();
	}

	private interface SocketWork {

		void run() throws IOException;

	}

}
