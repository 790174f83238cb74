package dev.geminitools.test;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class ConnectionTests {

	private static final String HEAD = "POST /v1beta/models/m:streamGenerateContent?alt=sse HTTP/1.1\r\n";

	private static final String BODY = "{\"contents\":[{\"parts\":[{\"text\":\"Hello\"}]}]}";

	private final MockGeminiServer server = MockGeminiServer.start();

	private final List<Socket> sockets = new ArrayList<>();

	@AfterEach
	void stop() throws IOException {
		this.server.close();
		closeSockets();
	}

	@Test
	void clientThatLeavesIsNoticedWhileTheServerWaits() throws IOException {
		this.server.enqueue(Reply.silence(), Reply.text("a").thenSilence(),
				Reply.text("a").withDelay(Duration.ofHours(1)), Reply.stream("a", "b").withGate(new Gate()));
		for (int i = 0; i < 4; i++) {
			request();
		}
		Awaitility.await().until(() -> this.server.activeExchanges() == 4);
		assertThat(workerThreads()).isGreaterThanOrEqualTo(4);
		closeSockets();
		Awaitility.await().until(() -> this.server.openConnections() == 0 && workerThreads() == 0);
		assertThat(this.server.activeExchanges()).isZero();
	}

	@Test
	void gateReleasesOneChunkAtATimeAndThenTheFault() throws IOException {
		Gate gate = new Gate();
		this.server.enqueue(Reply.stream("a", "b").thenError(500, "Broken").withGate(gate));
		BufferedReader response = request();
		for (String text : List.of("\"a\"", "\"b\"")) {
			assertThat(nextEvent(response)).contains(text).doesNotContain("finishReason");
			this.sockets.get(0).setSoTimeout(100);
			assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(() -> nextEvent(response));
			this.sockets.get(0).setSoTimeout(20_000);
			gate.release();
		}
		assertThat(nextEvent(response))
			.isEqualTo("data: {\"error\":{\"code\":500,\"message\":\"Broken\",\"status\":\"INTERNAL\"}}");
	}

	@Test
	void bareErrorSpansLinesWithoutADataPrefix() throws IOException {
		this.server.enqueue(Reply.text("a").thenBareError(503, "Busy"));
		BufferedReader response = request();
		assertThat(nextEvent(response)).doesNotContain("finishReason");
		assertThat(response.lines().takeWhile((line) -> !line.equals("0"))).contains("{", "}")
			.anyMatch((line) -> line.contains("Busy"))
			.noneMatch((line) -> line.startsWith("data:"));
	}

	@Test
	void sixHundredStreamsAreOpenAtOnceAndIdleConnectionsKeepNoThread() throws IOException {
		Gate gate = new Gate();
		this.server
			.respondWith((request) -> Reply.stream("a", "echo " + request.header("X-Number") + ".").withGate(gate));
		List<BufferedReader> responses = new ArrayList<>();
		for (int i = 0; i < 600; i++) {
			responses.add(send(HEAD + "X-Number: " + i + "\r\nContent-Length: " + BODY.length() + "\r\n\r\n" + BODY));
		}
		for (BufferedReader response : responses) {
			assertThat(nextEvent(response)).contains("\"a\"");
		}
		assertThat(this.server.activeExchanges()).isEqualTo(600);
		gate.open();
		for (int i = 0; i < 600; i++) {
			assertThat(nextEvent(responses.get(i))).contains("echo " + i + ".");
		}
		Awaitility.await().until(() -> workerThreads() == 0);
		assertThat(this.server.openConnections()).isEqualTo(600);
	}

	@Test
	void chunkedRequestIsRead() throws IOException {
		this.server.enqueue(Reply.text("a"));
		nextEvent(send(HEAD + "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n%x\r\n%s\r\n0\r\n\r\n"
			.formatted(BODY.length() - 1, BODY.substring(1))));
		assertThat(this.server.lastRequest().rawBody()).isEqualTo(BODY);
	}

	@Test
	void resetAndCloseCutOffUnfinishedReplies() throws IOException {
		for (Runnable end : List.<Runnable>of(this.server::reset, this.server::close)) {
			this.server.enqueue(Reply.text("a").thenSilence());
			BufferedReader response = request();
			nextEvent(response);
			end.run();
			assertThat(nextEvent(response)).isNull();
		}
		Awaitility.await().until(() -> workerThreads() == 0);
	}

	private BufferedReader request() throws IOException {
		return send(HEAD + "Content-Length: " + BODY.length() + "\r\n\r\n" + BODY);
	}

	private BufferedReader send(String request) throws IOException {
		URI address = URI.create(this.server.baseUrl());
		Socket socket = new Socket(address.getHost(), address.getPort());
		this.sockets.add(socket);
		socket.setSoTimeout(20_000);
		socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
		return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
	}

	private void closeSockets() throws IOException {
		for (Socket socket : this.sockets) {
			socket.close();
		}
	}

	private static String nextEvent(BufferedReader response) throws IOException {
		String line = response.readLine();
		return (line != null && !line.startsWith("data:")) ? nextEvent(response) : line;
	}

	private long workerThreads() {
		String prefix = "mock-gemini-" + URI.create(this.server.baseUrl()).getPort() + "-";
		return Thread.getAllStackTraces()
			.keySet()
			.stream()
			.filter((thread) -> thread.getName().startsWith(prefix))
			.count();
	}

}
