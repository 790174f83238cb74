package dev.geminitools.internal.transport;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.util.RawValue;
import com.google.genai.Client;
import com.google.genai.ResponseStream;
import com.google.genai.types.AutomaticFunctionCallingConfig;
import com.google.genai.types.Content;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.HttpResponse;
import com.google.genai.types.HttpRetryOptions;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiTimeoutException;
import dev.geminitools.internal.wire.GeminiRequest;

/**
 * Makes single attempts through the SDK, within the timeout.
 */
public final class GeminiTransport {

	// With no status listed, the SDK does not sleep after its only attempt.
	private static final HttpRetryOptions NO_RETRIES = HttpRetryOptions.builder()
		.attempts(1)
		.httpStatusCodes(List.of())
		.build();

	private static final AutomaticFunctionCallingConfig NO_FUNCTION_CALLING = AutomaticFunctionCallingConfig.builder()
		.disable(true)
		.build();

	private static final Duration MIN_STREAM_DEADLINE = Duration.ofMinutes(30);

	private final Client client;

	private final boolean ownClient;

	private final IntPredicate transientStatus;

	public static GeminiTransport of(Client client, IntPredicate transientStatus) {
		return new GeminiTransport(client, transientStatus);
	}

	private GeminiTransport(Client client, IntPredicate transientStatus) {
		requireRecentSdk();
		this.client = client;
		this.ownClient = OwnClients.contains(client);
		this.transientStatus = transientStatus;
	}

	private Failures failures(GeminiRequest request) {
		return new Failures(this.client.apiKey(), request.timeout(), this.transientStatus);
	}

	// Spring AI brings an older one, which would otherwise fail at the first request.
	private static void requireRecentSdk() {
		try {
			GenerateContentConfig.builder().automaticContinuation(false);
		}
		catch (NoSuchMethodError ex) {
			// As a cause, the error would have Boot report it in place of this remedy.
			throw new IllegalStateException(
					"An old com.google.genai:google-genai is on the class path. Use 1.80.0 or newer. Missing: "
							+ ex.getMessage());
		}
	}

	public JsonNode call(GeminiRequest request) {
		try {
			// The raw body keeps what the SDK's types would drop.
			GenerateContentConfig config = config(request, request.timeout()).shouldReturnHttpResponse(true).build();
			Supplier<GenerateContentResponse> send = () -> this.client.models.generateContent(request.model(),
					noContents(), config);
			GenerateContentResponse response = this.ownClient ? new Exchange(request, null).perform(send) : send.get();
			return failures(request).decode(response.sdkHttpResponse().flatMap(HttpResponse::body).orElse(""));
		}
		catch (RuntimeException ex) {
			throw failures(request).translate(ex);
		}
	}

	// Blocks until the stream ends or is cancelled.
	public void stream(GeminiRequest request, Cancellation cancellation, Consumer<JsonNode> chunks) {
		try (Watchdog watchdog = new Watchdog(cancellation, request.timeout())) {
			Predicate<String> deliver = (chunk) -> watchdog
				.paused(() -> chunks.accept(failures(request).decode(chunk)));
			if (this.ownClient) {
				readEvents(request, cancellation, deliver);
			}
			else {
				readThroughSdk(request, deliver);
			}
		}
		catch (IOException | RuntimeException ex) {
			throw failures(request).translate(ex);
		}
	}

	private void readEvents(GeminiRequest request, Cancellation cancellation, Predicate<String> deliver)
			throws IOException {
		GenerateContentConfig config = config(request, null).build();
		try (Exchange exchange = new Exchange(request, cancellation)) {
			exchange.perform(() -> this.client.models.generateContentStream(request.model(), noContents(), config))
				.close();
			ServerSentEvents events = new ServerSentEvents(exchange.streamedBody().source());
			String event = events.next();
			while (event != null && deliver.test(event)) {
				event = events.next();
			}
		}
	}

	// Nothing can interrupt the SDK's read, so a deadline frees the socket of a server
	// that stays silent.
	private void readThroughSdk(GeminiRequest request, Predicate<String> deliver) throws IOException {
		Duration deadline = Collections.max(List.of(MIN_STREAM_DEADLINE, request.timeout().multipliedBy(2)));
		GenerateContentConfig config = config(request, deadline).build();
		try (ResponseStream<GenerateContentResponse> stream = this.client.models.generateContentStream(request.model(),
				noContents(), config)) {
			Iterator<GenerateContentResponse> chunks = stream.iterator();
			String chunk = next(request, chunks);
			while (chunk != null && deliver.test(chunk)) {
				chunk = next(request, chunks);
			}
		}
	}

	private @Nullable String next(GeminiRequest request, Iterator<GenerateContentResponse> chunks) throws IOException {
		try {
			return chunks.hasNext() ? SdkJson.write(chunks.next()) : null;
		}
		catch (RuntimeException ex) {
			throw failures(request).whileReading(ex);
		}
	}

	private GenerateContentConfig.Builder config(GeminiRequest request, @Nullable Duration deadline) {
		GenerateContentConfig.Builder config = request.config()
			.toBuilder()
			.automaticFunctionCalling(NO_FUNCTION_CALLING)
			.automaticContinuation(false);
		HttpOptions.Builder http = request.config()
			.httpOptions()
			.map(HttpOptions::toBuilder)
			.orElseGet(HttpOptions::builder)
			.retryOptions(NO_RETRIES);
		if (deadline != null) {
			http.timeout((int) Math.min(deadline.toMillis(), Integer.MAX_VALUE));
		}
		if (!this.ownClient) {
			http.extraBody(request.toExtraBody());
		}
		else if (request.responseSchema() != null) {
			config.responseJsonSchema(new RawValue(request.responseSchema()));
		}
		return config.httpOptions(http.build());
	}

	// The contents are among the request's members, and for null the SDK writes none.
	private static @Nullable List<Content> noContents() {
		return null;
	}

	/**
	 * Bounds each wait for a chunk, but not the time that the subscriber takes.
	 */
	private static final class Watchdog implements AutoCloseable {

		private final Cancellation cancellation;

		private final Duration timeout;

		private Disposable alarm;

		Watchdog(Cancellation cancellation, Duration timeout) {
			this.timeout = timeout;
			this.cancellation = cancellation;
			this.alarm = arm(cancellation);
		}

		private Disposable arm(Cancellation cancellation) {
			Duration timeout = this.timeout;
			return Schedulers.parallel()
				.schedule(() -> cancellation.abort(new GeminiTimeoutException(timeout)), timeout.toMillis(),
						TimeUnit.MILLISECONDS);
		}

		// False when nobody wants another chunk.
		boolean paused(Runnable delivery) {
			this.alarm.dispose();
			if (!this.cancellation.isCancelled()) {
				delivery.run();
			}
			this.alarm = arm(this.cancellation);
			return !this.cancellation.isCancelled();
		}

		@Override
		public void close() {
			this.alarm.dispose();
		}

	}

}
