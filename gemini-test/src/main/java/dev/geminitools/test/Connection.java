package dev.geminitools.test;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.Channels;
import java.nio.channels.CompletionHandler;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * One client's HTTP/1.1 connection. Whenever no request is being parsed a read is
 * pending, so a close is noticed at once and an idle connection needs no thread.
 */
final class Connection {

	private final AsynchronousSocketChannel channel;

	private final Consumer<Connection> onClose;

	private final OutputStream out;

	private final ByteBuffer firstBytes = ByteBuffer.allocate(8192);

	private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

	private volatile boolean replying;

	Connection(AsynchronousSocketChannel channel, Consumer<Connection> onClose) {
		this.channel = channel;
		this.onClose = onClose;
		this.out = Channels.newOutputStream(channel);
	}

	// Completes when the next request starts to arrive; never, if the client closes.
	CompletableFuture<Boolean> watch() {
		CompletableFuture<Boolean> arrival = new CompletableFuture<>();
		this.channel.read(this.firstBytes.clear(), this, new CompletionHandler<>() {

			@Override
			public void completed(Integer count, Connection connection) {
				if (count < 0) {
					close();
				}
				else {
					arrival.complete(true);
				}
			}

			@Override
			public void failed(Throwable ex, Connection connection) {
				close();
			}

		});
		return arrival;
	}

	RecordedRequest readRequest(Map<String, String> reroutes) throws IOException {
		InputStream in = new BufferedInputStream(new SequenceInputStream(
				new ByteArrayInputStream(this.firstBytes.array(), 0, this.firstBytes.position()),
				Channels.newInputStream(this.channel)));
		String[] requestLine = readLine(in).split(" ", 3);
		if (requestLine.length < 3) {
			throw new ProtocolException("Not an HTTP request");
		}
		Map<String, String> headers = new HashMap<>();
		for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
			int colon = line.indexOf(':');
			headers.merge(line.substring(0, colon).toLowerCase(Locale.ROOT), line.substring(colon + 1).strip(),
					(first, second) -> first + ", " + second);
		}
		ByteArrayOutputStream body = new ByteArrayOutputStream();
		if (headers.containsKey("transfer-encoding")) {
			int size;
			do {
				size = Integer.parseInt(readLine(in), 16);
				body.write(readFully(in, size));
				readLine(in);
			}
			while (size > 0);
		}
		else {
			body.write(readFully(in, Integer.parseInt(headers.getOrDefault("content-length", "0"))));
		}
		this.replying = true;
		return new RecordedRequest(requestLine[0], requestLine[1], headers, body.toString(StandardCharsets.UTF_8),
				reroutes);
	}

	boolean isReplying() {
		return this.replying;
	}

	void writeResponse(int status, Map<String, String> headers, byte[] body, int bytesToSend) throws IOException {
		ByteArrayOutputStream response = new ByteArrayOutputStream();
		response.write(head(status, headers, "Content-Length: " + body.length));
		response.write(body, 0, bytesToSend);
		// Set before the write, so that activeExchanges() never counts a reply that the
		// client has already received.
		this.replying = bytesToSend < body.length;
		response.writeTo(this.out);
	}

	void startChunks(Map<String, String> headers) throws IOException {
		this.out.write(head(200, headers, "Transfer-Encoding: chunked"));
	}

	// A chunk of size zero would end the body.
	void writeChunk(String text) throws IOException {
		int size = text.getBytes(StandardCharsets.UTF_8).length;
		if (size > 0) {
			this.out.write((Integer.toHexString(size) + "\r\n" + text + "\r\n").getBytes(StandardCharsets.UTF_8));
		}
	}

	void endChunks() throws IOException {
		this.replying = false;
		this.out.write("0\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
	}

	void pause(Duration duration) throws IOException {
		if (!duration.isZero()) {
			CompletableFuture<Boolean> timer = new CompletableFuture<Boolean>().completeOnTimeout(true,
					duration.toNanos(), TimeUnit.NANOSECONDS);
			try {
				await(timer);
			}
			finally {
				timer.cancel(false);
			}
		}
	}

	void await(CompletableFuture<Boolean> event) throws IOException {
		CompletableFuture.anyOf(event, this.closed).join();
		if (this.closed.isDone()) {
			throw new EOFException("The connection is closed");
		}
	}

	void close() {
		this.onClose.accept(this);
		this.closed.complete(true);
		try {
			this.channel.close();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private static byte[] head(int status, Map<String, String> headers, String framing) {
		StringBuilder head = new StringBuilder("HTTP/1.1 " + status + " \r\n");
		headers.forEach((name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
		return (head + framing + "\r\n\r\n").getBytes(StandardCharsets.UTF_8);
	}

	private static String readLine(InputStream in) throws IOException {
		StringBuilder line = new StringBuilder();
		for (int next = in.read(); next != '\n'; next = in.read()) {
			if (next < 0) {
				throw new EOFException("The request is incomplete");
			}
			line.append((char) next);
		}
		return line.toString().strip();
	}

	private static byte[] readFully(InputStream in, int length) throws IOException {
		byte[] bytes = in.readNBytes(length);
		if (bytes.length < length) {
			throw new EOFException("The request is incomplete");
		}
		return bytes;
	}

}
