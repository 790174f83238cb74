package dev.geminitools.internal.transport;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.genai.Client;
import com.google.genai.Models;
import com.google.genai.ResponseStream;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.HttpResponse;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.wire.GeminiRequest;

/**
 * For any other client: the SDK sends the request and reads the reply, and nothing can
 * reach its connection.
 */
final class SdkTransport implements GeminiTransport {

	private static final Duration MIN_STREAM_DEADLINE = Duration.ofMinutes(30);

	private final Client client;

	private final BoundedCalls calls;

	private final IntPredicate transientStatus;

	SdkTransport(Client client, IntPredicate transientStatus) {
		this.client = client;
		this.calls = new BoundedCalls(client);
		this.transientStatus = transientStatus;
	}

	@Override
	public JsonNode call(GeminiRequest request) {
		Failures failures = failures(request);
		try {
			return failures.decode(this.calls.run(() -> send(request), request.timeout()));
		}
		catch (ExecutionException ex) {
			throw failures.translate(Workers.causeOf(ex));
		}
	}

	private String send(GeminiRequest request) throws IOException {
		// The raw body keeps what the SDK's types would drop. A stubbed reply has none.
		GenerateContentResponse response = stubbed(models().generateContent(request.model(), List.of(),
				config(request, request.timeout()).shouldReturnHttpResponse(true).build()));
		String body = response.sdkHttpResponse().flatMap(HttpResponse::body).orElse(null);
		return (body != null) ? body : SdkJson.write(response);
	}

	// Nothing can interrupt the SDK's read, so a deadline frees the socket of a server
	// that stays silent.
	@Override
	public void stream(GeminiRequest request, Cancellation cancellation, Consumer<JsonNode> chunks) {
		Failures failures = failures(request);
		Duration deadline = Collections.max(List.of(MIN_STREAM_DEADLINE, request.timeout().multipliedBy(2)));
		Watchdog watchdog = Watchdog.start(cancellation, request.timeout());
		try (watchdog;
				ResponseStream<GenerateContentResponse> stream = stubbed(models().generateContentStream(request.model(),
						List.of(), config(request, deadline).build()))) {
			Iterator<GenerateContentResponse> replies = stream.iterator();
			Consumer<JsonNode> limited = ReplyLimit.withTextLimit(chunks);
			long size = 0;
			String chunk = next(replies, failures);
			while (chunk != null && watchdog.deliver(failures.decode(chunk), limited)) {
				size += chunk.length();
				ReplyLimit.check(size);
				chunk = next(replies, failures);
			}
		}
		catch (IOException | RuntimeException ex) {
			throw watchdog.verdict().orElse(failures.translate(ex));
		}
	}

	private static @Nullable String next(Iterator<GenerateContentResponse> replies, Failures failures)
			throws IOException {
		try {
			return replies.hasNext() ? SdkJson.write(replies.next()) : null;
		}
		catch (RuntimeException ex) {
			// The SDK takes a gateway's closing [DONE] for JSON.
			if (ex.getCause() instanceof JsonParseException cause
					&& cause.getOriginalMessage().startsWith("Unrecognized token 'DONE'")) {
				return "{}";
			}
			throw failures.whileReading(ex);
		}
	}

	private Failures failures(GeminiRequest request) {
		return new Failures(new Secrets(this.client.apiKey(), Headers.of()), request.timeout(), this.transientStatus);
	}

	private Models models() {
		return stubbed(this.client.models);
	}

	private static <T> T stubbed(@Nullable T part) {
		if (part == null) {
			throw new GeminiRequestException("The Client is a mock that has no answer for this request. "
					+ "Script one with MockGeminiServer from gemini-test, or stub the method of client.models "
					+ "that takes a list of contents with (anyString(), anyList(), any()).");
		}
		return part;
	}

	private GenerateContentConfig.Builder config(GeminiRequest request, Duration deadline) {
		return SdkOptions.config(request.config(),
				SdkOptions.http(this.client, request.config(), deadline).extraBody(extraBody(request)));
	}

	// The SDK drops nulls from maps and trees, but passes a RawValue through.
	private static Map<String, Object> extraBody(GeminiRequest request) {
		Map<String, Object> body = new LinkedHashMap<>();
		request.members().forEach((name, pieces) -> {
			ByteArrayOutputStream bytes = new ByteArrayOutputStream(
					pieces.stream().mapToInt((piece) -> piece.length).sum());
			pieces.forEach(bytes::writeBytes);
			String json = bytes.toString(StandardCharsets.UTF_8);
			// The SDK warns unless a list takes the place of its empty contents.
			body.put(name, "contents".equals(name) ? List.of(new RawValue(json.substring(1, json.length() - 1)))
					: new RawValue(json));
		});
		if (request.responseSchema() != null) {
			body.put("generationConfig", Map.of("responseJsonSchema", new RawValue(request.responseSchema())));
		}
		return body;
	}

}
