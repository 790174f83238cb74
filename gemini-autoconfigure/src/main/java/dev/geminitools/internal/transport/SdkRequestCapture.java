package dev.geminitools.internal.transport;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

import com.fasterxml.jackson.databind.util.RawValue;
import com.google.genai.Client;
import com.google.genai.types.AutomaticFunctionCallingConfig;
import com.google.genai.types.Content;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.HttpOptions;
import okhttp3.EventListener;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

import dev.geminitools.internal.support.WeightedCache;
import dev.geminitools.internal.wire.GeminiRequest;

/**
 * Has the SDK write a request, and takes it before it is sent. Writing costs more than
 * sending does, so equal options share a template.
 */
final class SdkRequestCapture {

	private static final ThreadLocal<@Nullable Boolean> TAKING = new ThreadLocal<>();

	private static final String DEADLINE_HEADER = "X-Server-Timeout";

	// Gemini refuses a deadline under ten seconds, and ten itself is reported to fail.
	private static final Pattern SHORT_DEADLINE = Pattern.compile("\\d|10");

	private static final String TIER_HEADER = "X-Vertex-AI-LLM-Shared-Request-Type";

	// Vertex AI's TIER_HEADER has no value for these tiers.
	private static final Pattern DEFAULT_TIERS = Pattern.compile("standard|.*unspecified");

	private static final int CACHE_BYTES = 2 * 1024 * 1024;

	private static final int ENTRY_BYTES = 4096;

	// Templates are weighed, since each holds its options three times: as the SDK's body,
	// as bytes and in the key.
	private final WeightedCache<Key, SdkRequestTemplate> written = new WeightedCache<>(CACHE_BYTES,
			(key, template) -> ENTRY_BYTES + 4 * template.size());

	private final Client client;

	SdkRequestCapture(Client client) {
		this.client = client;
	}

	// The listener factory is the first to see a call, so nothing of the application's
	// sees one that is never made.
	static EventListener.Factory takingBefore(EventListener.Factory listeners) {
		return (call) -> {
			if (TAKING.get() != null) {
				throw new Taken(call.request());
			}
			return listeners.create(call);
		};
	}

	SdkRequestTemplate of(GeminiRequest request, boolean stream) {
		Key key = new Key(request.model(), request.config(), request.responseSchema(),
				stream ? null : request.timeout(), stream);
		// Only templates with an API key are cached, since credentials may give another
		// token each time.
		return (this.client.apiKey() != null) ? this.written.get(key, () -> write(key)) : write(key);
	}

	private SdkRequestTemplate write(Key key) {
		GenerateContentConfig.Builder config = key.config()
			.toBuilder()
			.automaticFunctionCalling(AutomaticFunctionCallingConfig.builder().disable(true))
			.automaticContinuation(false)
			.httpOptions(httpOptions(key));
		if (this.client.vertexAI()) {
			config.clearServiceTier();
		}
		if (key.responseSchema() != null) {
			config.responseJsonSchema(new RawValue(key.responseSchema()));
		}
		// The contents are among the request's members, and for null the SDK writes none.
		List<Content> contents = null;
		TAKING.set(true);
		try {
			if (key.stream()) {
				this.client.models.generateContentStream(key.model(), contents, config.build()).close();
			}
			else {
				this.client.models.generateContent(key.model(), contents, config.build());
			}
			throw new IllegalStateException("This release of the SDK did not use the HTTP client that it was given");
		}
		catch (Taken taken) {
			return new SdkRequestTemplate(withServingHeaders(taken.request, key.config()));
		}
		finally {
			TAKING.remove();
		}
	}

	private Request withServingHeaders(Request request, GenerateContentConfig config) {
		Request.Builder served = request.newBuilder();
		// Without the deadline header, the Watchdog alone ends the attempt.
		if (SHORT_DEADLINE.matcher(String.valueOf(request.header(DEADLINE_HEADER))).matches()) {
			served.removeHeader(DEADLINE_HEADER);
		}
		if (this.client.vertexAI() && config.serviceTier().isPresent()) {
			String tier = config.serviceTier().get().toString().toLowerCase(Locale.ROOT);
			served.removeHeader(TIER_HEADER);
			if (!DEFAULT_TIERS.matcher(tier).matches()) {
				served.addHeader(TIER_HEADER, tier);
			}
		}
		return served.build();
	}

	private HttpOptions.Builder httpOptions(Key key) {
		HttpOptions given = key.config().httpOptions().orElseGet(() -> HttpOptions.builder().build());
		HttpOptions.Builder http = given.toBuilder();
		if (key.deadline() != null) {
			// The SDK sends this timeout to the server as X-Server-Timeout.
			http.timeout((int) Math.min(key.deadline().toMillis(), Integer.MAX_VALUE));
		}
		return given.apiVersion().isEmpty() ? SdkVersion.withApiVersion(http, this.client) : http;
	}

	private record Key(String model, GenerateContentConfig config, @Nullable String responseSchema,
			@Nullable Duration deadline, boolean stream) {

	}

	private static final class Taken extends RuntimeException {

		private final transient Request request;

		Taken(Request request) {
			super(null, null, false, false);
			this.request = request;
		}

	}

}
