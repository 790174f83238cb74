package dev.geminitools.samples.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSource;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Posts the bytes that the starter sent, and reads the reply without parsing it.
 */
final class BarePostContender implements Contender {

	private static final MediaType JSON = MediaType.get("application/json");

	private final OkHttpClient http = Clients.withoutNagle();

	private final SinkServer server;

	private final Contender starter;

	private List<byte[]> bodies = List.of();

	BarePostContender(SinkServer server, Contender starter) {
		this.server = server;
		this.starter = starter;
	}

	@Override
	public String call() {
		return repeat(this.starter::call);
	}

	@Override
	public String toolRound() {
		return repeat(this.starter::toolRound);
	}

	private String repeat(Runnable original) {
		if (this.bodies.isEmpty()) {
			this.bodies = this.server.capture(original);
		}
		String reply = "";
		for (byte[] body : this.bodies) {
			try (Response response = post("/call", body)) {
				reply = Objects.requireNonNull(response.body()).string();
			}
			catch (IOException ex) {
				throw new UncheckedIOException(ex);
			}
		}
		return reply;
	}

	@Override
	public CompletableFuture<?> stream(Consumer<String> chunks) {
		return Mono.fromCallable(() -> {
			try (Response response = post("/stream", new byte[0])) {
				BufferedSource source = Objects.requireNonNull(response.body()).source();
				for (String line = source.readUtf8Line(); line != null; line = source.readUtf8Line()) {
					chunks.accept(line);
				}
				return response.code();
			}
		}).subscribeOn(Schedulers.boundedElastic()).toFuture();
	}

	@Override
	public void growHistoryTo(int messages) {
		this.starter.growHistoryTo(messages);
	}

	@Override
	public void close() {
		this.starter.close();
	}

	private Response post(String path, byte[] body) throws IOException {
		return this.http.newCall(
				new Request.Builder().url(this.server.baseUrl() + path).post(RequestBody.create(body, JSON)).build())
			.execute();
	}

}
