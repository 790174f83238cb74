package dev.geminitools.test;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
 * @param headers the response headers that the test chose
 */
record Delivery(Duration delay, Duration chunkDelay, @Nullable Gate gate, Ending ending, @Nullable Failure error,
		Map<String, String> headers) {

	static final Delivery PROMPT = new Delivery(Duration.ZERO, Duration.ZERO, null, Ending.COMPLETE, null, Map.of());

	private static final String TEXT_START = "{\"candidates\":[{\"content\":{\"role\":\"model\",\"parts\":[{\"text\":\"";

	private static final String FILLER = "and so on ".repeat(6400);

	Delivery withTiming(Duration delay, Duration chunkDelay, @Nullable Gate gate) {
		return new Delivery(delay, chunkDelay, gate, this.ending, this.error, this.headers);
	}

	Delivery withEnding(Ending ending) {
		return withEnding(ending, this.error);
	}

	Delivery withEnding(Ending ending, @Nullable Failure error) {
		return new Delivery(this.delay, this.chunkDelay, this.gate, ending, error, this.headers);
	}

	Delivery withHeader(String name, String value) {
		Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
		headers.putAll(this.headers);
		headers.put(name, value);
		return new Delivery(this.delay, this.chunkDelay, this.gate, this.ending, this.error, headers);
	}

	void send(@Nullable Content content, RecordedRequest request, long serial, Connection connection)
			throws IOException {
		connection.pause(this.delay);
		HttpFailure error = (this.error != null) ? this.error.answering(request) : null;
		if (this.ending == Ending.ENDLESS_EVENTS || this.ending == Ending.ENDLESS_TEXT) {
			sendWithoutEnd(request.isStream(), connection);
		}
		else if (content != null && request.isStream()) {
			sendStream(content, content.chunks(request, serial, this.ending != Ending.COMPLETE), error, connection);
		}
		else if (error != null) {
			sendWhole(error.status(), error.contentType(), error.text(), connection);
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
		connection.writeResponse(status, headersFor(contentType), bytes, breaksOff() ? bytes.length / 2 : bytes.length);
	}

	private void sendStream(Content content, List<List<String>> chunks, @Nullable HttpFailure error,
			Connection connection) throws IOException {
		connection.startChunks(headersFor("text/event-stream"));
		for (int i = 0; i < chunks.size(); i++) {
			if (i > 0) {
				holdBack(i, connection);
			}
			for (String chunk : chunks.get(i)) {
				connection.writeChunk(content.frame(chunk));
			}
		}
		if (this.ending != Ending.COMPLETE && !chunks.isEmpty()) {
			holdBack(chunks.size(), connection);
		}
		if (error != null) {
			connection.writeChunk((this.ending != Ending.BARE_ERROR)
					? Content.event(Json.MAPPER.readTree(error.text()).toString()) : error.text() + "\n");
		}
		if (!breaksOff()) {
			connection.endChunks();
		}
	}

	// Ends when the connection closes, which fails the write.
	private void sendWithoutEnd(boolean stream, Connection connection) throws IOException {
		boolean events = stream && this.ending == Ending.ENDLESS_EVENTS;
		connection.startChunks(headersFor(stream ? "text/event-stream" : "application/json"));
		if (!events) {
			connection.writeChunk((stream ? "data: " : "") + TEXT_START);
		}
		String piece = events ? Content.event(TEXT_START + FILLER + "\"}]},\"index\":0}]}") : FILLER;
		for (int sent = 1;; sent++) {
			connection.writeChunk(piece);
			holdBack(sent, connection);
		}
	}

	private Map<String, String> headersFor(String contentType) {
		Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
		headers.put("Content-Type", contentType + "; charset=UTF-8");
		headers.putAll(this.headers);
		return headers;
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

	enum Ending {

		COMPLETE, SILENCE, DISCONNECT, ERROR, BARE_ERROR, ENDLESS_EVENTS, ENDLESS_TEXT

	}

}
