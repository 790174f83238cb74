package dev.geminitools.transport;

import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

import com.google.genai.Client;
import com.google.genai.types.ClientOptions;
import com.google.genai.types.HttpOptions;
import okhttp3.OkHttpClient;
import okhttp3.mockwebserver.MockResponse;
import okhttp3.mockwebserver.MockWebServer;
import okhttp3.mockwebserver.QueueDispatcher;
import okhttp3.mockwebserver.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.core.retry.RetryPolicy;

import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;

/**
 * Runs each test over plain HTTP/1.1, TLS and HTTP/2, and on a client that the SDK alone
 * has built, against a server that sends exact bytes.
 */
@ParameterizedClass
@CsvSource({ "PLAIN,false", "TLS,false", "HTTP_2,false", "PLAIN,true", "HTTP_2,true" })
abstract class AbstractWireTests {

	static final RetryPolicy NO_RETRIES = RetryPolicy.builder().maxRetries(0).build();

	@Parameter(0)
	Wire wire;

	@Parameter(1)
	boolean plainClient;

	MockWebServer server;

	final OkHttpClient.Builder http = Wire.trusting(new OkHttpClient.Builder());

	@BeforeEach
	void startServer() throws IOException {
		this.server = this.wire.start();
		((QueueDispatcher) this.server.getDispatcher()).setFailFast(true);
	}

	@AfterEach
	void stopServer() throws IOException {
		this.server.close();
	}

	Client.Builder sdk(int port) {
		return Client.builder()
			.vertexAI(false)
			.apiKey(Applications.API_KEY)
			.httpOptions(HttpOptions.builder().baseUrl(this.wire.address(port)).build());
	}

	static GeminiChatModelBuilder model(Client client) {
		return AbstractGeminiTests.model(client, AbstractGeminiTests.GEMINI_3);
	}

	GeminiChatModelBuilder model(int port) {
		return model(this.plainClient
				? sdk(port).clientOptions(ClientOptions.builder().customHttpClient(this.http.build()).build()).build()
				: GeminiClients.build(sdk(port), this.http));
	}

	GeminiChatModelBuilder model() {
		return model(this.server.getPort());
	}

	static String ask(Delivery delivery, GeminiChatModelBuilder model) {
		return delivery.content(ChatClient.create(model.build()).prompt("Go"));
	}

	RecordedRequest received() throws InterruptedException {
		return Objects.requireNonNull(this.server.takeRequest(Delivery.PATIENCE.toSeconds(), TimeUnit.SECONDS));
	}

	static String chunk(String text) {
		return "{\"candidates\":[{\"content\":{\"role\":\"model\",\"parts\":[{\"text\":\"" + text + "\"}]}}]}";
	}

	static String lastChunk(String text) {
		return chunk(text).replace("]}}]}", "]},\"finishReason\":\"STOP\"}]}");
	}

	static MockResponse answer(Delivery delivery, String text) {
		return body((delivery != Delivery.STREAM) ? lastChunk(text) : "data: " + lastChunk(text) + "\n\n");
	}

	static MockResponse body(String body) {
		return new MockResponse().setBody(body);
	}

	static MockResponse status(int code) {
		return new MockResponse().setResponseCode(code);
	}

}
