package dev.geminitools.internal.transport;

import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

import com.google.genai.Client;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.wire.GeminiRequest;

/**
 * The SDK addresses and authorises a request, and this sends it and reads the reply.
 */
final class OkHttpTransport implements GeminiTransport {

	private final Client client;

	private final Envelopes envelopes;

	private final OkHttpClient streams;

	private final OkHttpClient calls;

	private final IntPredicate transientStatus;

	OkHttpTransport(Client client, IntPredicate transientStatus) {
		this.client = client;
		this.envelopes = new Envelopes(client);
		this.streams = Objects.requireNonNull(OwnClients.httpOf(client));
		// A stream is read on a thread that the application does not interrupt.
		this.calls = this.streams.newBuilder().addNetworkInterceptor(new InterruptShield()).build();
		this.transientStatus = transientStatus;
	}

	@Override
	public JsonNode call(GeminiRequest request) {
		return attempt(request, false, Cancellation.never(),
				(body, failures, watchdog) -> failures.decode(body.string()));
	}

	@Override
	public void stream(GeminiRequest request, Cancellation cancellation, Consumer<JsonNode> chunks) {
		attempt(request, true, cancellation, (body, failures, watchdog) -> {
			ServerSentEvents events = new ServerSentEvents(body.source());

			String event = events.next();
			while (event != null && watchdog.deliver(failures.decode(event), chunks)) {
				event = events.next();
			}
			return body;
		});
	}

	private <T> T attempt(GeminiRequest request, boolean stream, Cancellation cancellation, Reader<T> reader) {
		Failures failures = new Failures(new Secrets(this.client.apiKey(), Headers.of()), request.timeout(),
				this.transientStatus);
		Watchdog watchdog = Watchdog.start(cancellation, request.timeout());
		try (watchdog) {
			Request whole = this.envelopes.of(request, stream).around(request.members());
			failures = new Failures(new Secrets(this.client.apiKey(), whole.headers()), request.timeout(),
					this.transientStatus);
			Call call = (stream ? this.streams : this.calls).newCall(whole);
			cancellation.onCancel(call::cancel);
			try (Response response = call.execute()) {
				if (!response.isSuccessful()) {
					throw failures.refusal(response);
				}
				return reader.read(Objects.requireNonNull(response.body()), failures, watchdog);
			}
		}
		catch (IOException | RuntimeException ex) {
			throw watchdog.verdict().orElse(failures.translate(ex));
		}
	}

	private interface Reader<T> {

		T read(ResponseBody body, Failures failures, Watchdog watchdog) throws IOException;

	}

}
