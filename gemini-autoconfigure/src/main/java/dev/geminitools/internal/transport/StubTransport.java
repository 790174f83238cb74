package dev.geminitools.internal.transport;

import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.google.genai.Client;
import com.google.genai.ResponseStream;
import com.google.genai.types.Content;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.HttpResponse;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.GeminiRequest;

/**
 * For a client that a test has mocked. Its stubs get the request and give the reply in
 * the SDK's types, as they do with Spring AI's own model.
 */
record StubTransport(Client client, IntPredicate transientStatus) implements GeminiTransport {

	// The SDK's own toJson() drops null arguments.
	private static final ObjectMapper REPLIES = new ObjectMapper()
		.registerModules(new Jdk8Module(), new JavaTimeModule())
		.disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
		.setDefaultPropertyInclusion(
				JsonInclude.Value.construct(JsonInclude.Include.NON_ABSENT, JsonInclude.Include.ALWAYS));

	@Override
	public JsonNode call(GeminiRequest request) {
		try {
			return read(request, stubbed(
					stubbed(this.client.models).generateContent(request.model(), contents(request), config(request))));
		}
		catch (RuntimeException ex) {
			throw failures(request).translate(ex, Stage.SENT);
		}
	}

	@Override
	public void stream(GeminiRequest request, Cancellation cancellation, Consumer<JsonNode> chunks) {
		try (ResponseStream<GenerateContentResponse> stream = stubbed(stubbed(this.client.models)
			.generateContentStream(request.model(), contents(request), config(request)))) {
			Iterator<GenerateContentResponse> replies = stream.iterator();
			while (!cancellation.isCancelled() && replies.hasNext()) {
				chunks.accept(read(request, replies.next()));
			}
		}
		catch (RuntimeException ex) {
			throw failures(request).translate(ex, Stage.SENT);
		}
	}

	private static List<Content> contents(GeminiRequest request) {
		return GeminiRequest.read(Objects.requireNonNull(request.members().get("contents")))
			.valueStream()
			.map((content) -> Content.fromJson(Json.write(content)))
			.toList();
	}

	private static GenerateContentConfig config(GeminiRequest request) {
		ObjectNode config = (ObjectNode) Json.MAPPER.readTree(request.config().toJson());
		request.members().forEach((name, value) -> config.set(name, GeminiRequest.read(value)));
		if (request.responseSchema() != null) {
			config.putRawValue("responseJsonSchema", new RawValue(request.responseSchema()));
		}
		return GenerateContentConfig.fromJson(Json.write(config.without("contents")));
	}

	private JsonNode read(GeminiRequest request, GenerateContentResponse reply) {
		try {
			String body = reply.sdkHttpResponse().flatMap(HttpResponse::body).orElse(null);
			return failures(request).decode(ReplyText.of((body != null) ? body : REPLIES.writeValueAsString(reply)));
		}
		catch (JsonProcessingException ex) {
			throw new GeminiRequestException("The stub's reply is or holds a mock. Make a real one, with "
					+ "GenerateContentResponse.builder() or fromJson.", ex);
		}
	}

	private Failures failures(GeminiRequest request) {
		return new Failures(new Secrets(this.client.apiKey(), Headers.of()), request.timeout(), this.transientStatus);
	}

	private static <T> T stubbed(@Nullable T part) {
		if (part == null) {
			throw new GeminiRequestException("The Client is a mock that has no answer for this request. "
					+ "Script one with MockGeminiServer from gemini-test, or stub the method of client.models "
					+ "that takes a list of contents with (anyString(), anyList(), any()).");
		}
		return part;
	}

}
