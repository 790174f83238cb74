package dev.geminitools.test;

import java.util.ArrayList;
import java.util.List;

import com.google.genai.Client;
import com.google.genai.ResponseStream;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.HttpRetryOptions;
import org.junit.jupiter.api.AfterEach;

/**
 * A server and the real SDK pointed at it.
 */
abstract class ServerFixture {

	static final String GEMINI_2 = "gemini-2.5-flash";

	static final String GEMINI_3 = "gemini-3-flash-preview";

	final MockGeminiServer server = MockGeminiServer.start();

	final Client client = clientOf(this.server).build();

	static Client.Builder clientOf(MockGeminiServer server) {
		return Client.builder()
			.apiKey("test-key")
			.httpOptions(HttpOptions.builder()
				.baseUrl(server.baseUrl())
				.timeout(20_000)
				.retryOptions(HttpRetryOptions.builder().attempts(1).initialDelay(0.0).build())
				.build());
	}

	@AfterEach
	void stop() {
		this.server.close();
		this.client.close();
	}

	GenerateContentResponse call(String model) {
		return this.client.models.generateContent(model, "Hello", null);
	}

	List<GenerateContentResponse> stream(String model) {
		try (ResponseStream<GenerateContentResponse> chunks = this.client.models.generateContentStream(model, "Hello",
				null)) {
			List<GenerateContentResponse> received = new ArrayList<>();
			chunks.forEach(received::add);
			return received;
		}
	}

}
