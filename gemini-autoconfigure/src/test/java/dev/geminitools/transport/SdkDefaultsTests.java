package dev.geminitools.transport;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

import com.google.genai.Client;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.transport.Cancellation;
import dev.geminitools.internal.transport.GeminiTransport;
import dev.geminitools.internal.transport.Retries;
import dev.geminitools.internal.wire.GeminiRequest;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The SDK's defaults stay out of the way, on either kind of client.
 */
@ParameterizedClass
@CsvSource({ "CALL,false", "CALL,true", "STREAM,false", "STREAM,true" })
class SdkDefaultsTests extends AbstractGeminiTests {

	private final Delivery delivery;

	private final boolean plainClient;

	SdkDefaultsTests(Delivery delivery, boolean plainClient) {
		this.delivery = delivery;
		this.plainClient = plainClient;
	}

	private Client build(Client.Builder builder) {
		return this.plainClient ? builder.build() : GeminiClients.build(builder);
	}

	private String pathOf(Client.Builder builder) {
		this.gemini.enqueue(Reply.text("ok"));
		this.delivery.content(ask(model(build(builder), GEMINI_3)));
		return this.gemini.lastRequest().path();
	}

	@Test
	void apiVersionIsTheKnownOne() {
		Assumptions.assumeFalse(
				Client.class.getProtectionDomain().getCodeSource().getLocation().getPath().contains("2.6.0"),
				"This release of the SDK does not tell its default from a choice");
		assertThat(pathOf(developerApi(this.gemini))).startsWith("/v1beta/models/");
		assertThat(pathOf(vertexAi(this.gemini))).startsWith("/v1beta1/projects/");
	}

	@Test
	void chosenApiVersionIsKept() {
		HttpOptions chosen = HttpOptions.builder().baseUrl(this.gemini.baseUrl()).apiVersion("v1").build();
		assertThat(pathOf(developerApi(this.gemini).httpOptions(chosen))).startsWith("/v1/models/");
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void continuationTokenTravelsBothWaysAndTheSdkDoesNotUseIt(boolean vertexAi) {
		GeminiTransport transport = GeminiTransport
			.of(build(vertexAi ? vertexAi(this.gemini) : developerApi(this.gemini)), Retries::isTransient);
		Map<String, List<byte[]>> members = new LinkedHashMap<>();
		members.put("contents", List.of(Json.bytes(json("[{'role':'user','parts':[{'text':'Go'}]}]"))));
		this.gemini.enqueue(Reply.text("a").withContinuation("first"), Reply.text("b"));
		JsonNode candidate = lastChunk(transport, members).at("/candidates/0");
		assertThat(candidate.path("finishReason").asString()).isEqualTo("CONTINUATION");
		assertThat(this.gemini.requests()).hasSize(1);
		members.put("continuationToken", List.of(Json.bytes(candidate.path("continuationToken"))));
		lastChunk(transport, members);
		assertThat(this.gemini.lastRequest().continuation()).isEqualTo("first");
	}

	private JsonNode lastChunk(GeminiTransport transport, Map<String, List<byte[]>> members) {
		GeminiRequest request = new GeminiRequest("gemini-4-argon", GenerateContentConfig.builder().build(), members,
				null, Delivery.PATIENCE);
		if (this.delivery == Delivery.CALL) {
			return transport.call(request);
		}
		AtomicReference<JsonNode> last = new AtomicReference<>();
		transport.stream(request, Cancellation.never(), last::set);
		return last.get();
	}

}
