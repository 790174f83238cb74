package dev.geminitools.internal.transport;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;

import com.google.genai.Client;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.Interceptor;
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

	private static final Duration TOKEN_LIMIT = Duration.ofSeconds(30);

	// Connecting as a whole may take this many connect timeouts, which leaves time to try
	// another of the host's addresses.
	private static final int CONNECT_TIMEOUTS_IN_ALL = 3;

	private final Client client;

	private final SdkRequestCapture capture;

	private final OkHttpClient streams;

	private final OkHttpClient calls;

	private final IntPredicate transientStatus;

	OkHttpTransport(Client client, IntPredicate transientStatus) {
		this.client = client;
		this.capture = new SdkRequestCapture(client);
		OkHttpClient.Builder http = Objects.requireNonNull(ManagedClients.httpOf(client)).newBuilder();
		http.addInterceptor(OkHttpTransport::connect).networkInterceptors().add(0, OkHttpTransport::connected);
		// Streams need no InterruptShield, since they are read on a thread that the
		// application does not interrupt.
		this.streams = http.build();
		// InterruptShield goes before StalledWrites, which has to run on the thread that
		// writes.
		http.networkInterceptors().add(http.networkInterceptors().size() - 1, new InterruptShield());
		this.calls = http.build();
		this.transientStatus = transientStatus;
	}

	@Override
	public JsonNode call(GeminiRequest request) {
		return attempt(request, false, Cancellation.never(),
				(body, decoder, watchdog) -> decoder.apply(ReplyText.of(body)));
	}

	@Override
	public void stream(GeminiRequest request, Cancellation cancellation, Consumer<JsonNode> chunks) {
		attempt(request, true, cancellation, (body, decoder, watchdog) -> {
			ServerSentEvents events = new ServerSentEvents(body.source());
			ReplyText event = events.next();
			while (event != null && watchdog.deliver(decoder.apply(event), chunks)) {
				event = events.next();
			}
			return body;
		});
	}

	private <T> T attempt(GeminiRequest request, boolean stream, Cancellation cancellation, Reader<T> reader) {
		try (Watchdog watchdog = Watchdog.start(cancellation, request.timeout())) {
			Request whole = write(request, stream, cancellation, watchdog);
			Secrets secrets = new Secrets(this.client.apiKey(), whole.headers());
			Failures failures = new Failures(secrets, request.timeout(), this.transientStatus);
			SentRequest sent = new SentRequest(request.model(), whole, secrets);
			WireLog log = new WireLog(secrets);
			watchdog.sends(sent);
			try {
				log.request(sent);
				Call call = (stream ? this.streams : this.calls)
					.newCall(whole.newBuilder().tag(Watchdog.class, watchdog).build());
				cancellation.onCancel(call::cancel);
				try (Response response = call.execute()) {
					log.status(response);
					if (!response.isSuccessful()) {
						throw failures.refusal(response);
					}
					return reader.read(Objects.requireNonNull(response.body()),
							(reply) -> failures.decode(log.reply(reply)), watchdog);
				}
			}
			// An interceptor can throw an Error, and one in Kotlin any exception.
			catch (Throwable ex) {
				RuntimeException failure = watchdog.verdict().orElseGet(() -> failures.translate(ex, watchdog.stage()));
				sent.addTo(failure);
				log.failure(failure);
				throw failure;
			}
		}
	}

	private Request write(GeminiRequest request, boolean stream, Cancellation cancellation, Watchdog watchdog) {
		try {
			SdkRequestTemplate template = (this.client.apiKey() != null) ? this.capture.of(request, stream)
					: authorize(request, stream, cancellation, watchdog);
			return template.around(request.members());
		}
		catch (Throwable ex) {
			Failures failures = new Failures(new Secrets(this.client.apiKey(), Headers.of()), request.timeout(),
					this.transientStatus);
			throw watchdog.verdict().orElseGet(() -> failures.translate(ex, watchdog.stage()));
		}
	}

	// Nothing can cut a token refresh short, so another thread is left to wait for it.
	private SdkRequestTemplate authorize(GeminiRequest request, boolean stream, Cancellation cancellation,
			Watchdog watchdog) throws IOException {
		FutureTask<SdkRequestTemplate> template = new FutureTask<>(() -> this.capture.of(request, stream));
		cancellation.onCancel(() -> template.cancel(false));
		watchdog.enter(Stage.AUTHORIZING, TOKEN_LIMIT, () -> template.cancel(false));
		Workers.LIGHTEST.execute(template);
		try {
			SdkRequestTemplate authorized = template.get();
			watchdog.enter(Stage.PREPARING);
			return authorized;
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
			throw Watchdog.interrupted();
		}
		catch (ExecutionException ex) {
			throw Workers.failureOf(ex, IOException.class);
		}
	}

	// A proxy's tunnel has no limit of its own, nor has a handshake that trickles.
	private static Response connect(Interceptor.Chain chain) throws IOException {
		Duration limit = (chain.connectTimeoutMillis() > 0)
				? Duration.ofMillis(chain.connectTimeoutMillis()).multipliedBy(CONNECT_TIMEOUTS_IN_ALL) : null;
		watchdogOf(chain).enter(Stage.CONNECTING, limit, chain.call()::cancel);
		return chain.proceed(chain.request());
	}

	private static Response connected(Interceptor.Chain chain) throws IOException {
		watchdogOf(chain).enter(Stage.SENT);
		return chain.proceed(chain.request());
	}

	// The call has the request as it was before any interceptor replaced it.
	private static Watchdog watchdogOf(Interceptor.Chain chain) {
		return Objects.requireNonNull(chain.call().request().tag(Watchdog.class));
	}

	private interface Reader<T> {

		T read(ResponseBody body, Function<ReplyText, JsonNode> decoder, Watchdog watchdog) throws IOException;

	}

}
