package dev.geminitools.test;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

import org.jspecify.annotations.Nullable;

/**
 * How a reply goes over the connection: its timing, and the fault that ends it.
 *
 * @param delay the wait before the first byte
 * @param chunkDelay the wait before each later chunk
 * @param gate what holds each later chunk
 * @param ending what follows the content
 * @param error the error of an ending that has one
 */
record Delivery(Duration delay, Duration chunkDelay, @Nullable Gate gate, Ending ending, @Nullable HttpFailure error) {

	static final Delivery PROMPT = new Delivery(Duration.ZERO, Duration.ZERO, null, Ending.COMPLETE, null);

	Delivery withTiming(Duration delay, Duration chunkDelay, @Nullable Gate gate) {
		return new Delivery(delay, chunkDelay, gate, this.ending, this.error);
	}

	Delivery withEnding(Ending ending) {
		return withEnding(ending, this.error);
	}

	Delivery withEnding(Ending ending, @Nullable HttpFailure error) {
		return new Delivery(this.delay, this.chunkDelay, this.gate, ending, error);
	}

	void send(@Nullable Content content, RecordedRequest request, long serial, Connection connection)
			throws IOException {
		connection.pause(this.delay);
		if (content != null && request.isStream()) {
			sendStream(content.chunks(request, serial, this.ending != Ending.COMPLETE), connection);
		}
		else if (this.error != null) {
			sendWhole(this.error.status(), this.error.contentType(), this.error.text(), connection);
		}
		else if (content != null) {
			sendWhole(200, "application/json", content.body(request, serial), connection);
		}
		if (this.ending == Ending.SILENCE) {
			connection.await(new CompletableFuture<>());
		}
		if (this.ending == Ending.DISCONNECT) {
			connection.close();
		}
	}

	private void sendWhole(int status, String contentType, String body, Connection connection) throws IOException {
		byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
		connection.writeResponse(status, contentType, bytes, breaksOff() ? bytes.length / 2 : bytes.length);
	}

	private void sendStream(List<List<String>> chunks, Connection connection) throws IOException {
		connection.startEventStream();
		for (int i = 0; i < chunks.size(); i++) {
			if (i > 0) {
				holdBack(i, connection);
			}
			for (String chunk : chunks.get(i)) {
				connection.writeChunk(event(chunk));
			}
		}
		if (this.ending != Ending.COMPLETE && !chunks.isEmpty()) {
			holdBack(chunks.size(), connection);
		}
		if (this.error != null) {
			connection.writeChunk((this.ending != Ending.BARE_ERROR)
					? event(Json.MAPPER.readTree(this.error.text()).toString()) : this.error.text() + "\n");
		}
		if (!breaksOff()) {
			connection.endEventStream();
		}
	}

	private void holdBack(int chunk, Connection connection) throws IOException {
		if (this.gate != null) {
			connection.await(this.gate.passage(chunk));
		}
		connection.pause(this.chunkDelay);
	}

	private boolean breaksOff() {
		return this.ending == Ending.SILENCE || this.ending == Ending.DISCONNECT;
	}

	private static String event(String json) {
		return "data: " + json + "\r\n\r\n";
	}

	enum Ending {

		COMPLETE, SILENCE, DISCONNECT, ERROR, BARE_ERROR

	}

}
