package dev.geminitools.samples.benchmarks;

import java.util.Objects;

import com.google.genai.Client;
import com.google.genai.types.ClientOptions;
import com.google.genai.types.HttpOptions;
import okhttp3.OkHttpClient;

/**
 * Clients for a server on loopback.
 */
final class Clients {

	private Clients() {
	}

	static Client.Builder to(String baseUrl) {
		return Client.builder()
			.vertexAI(false)
			.apiKey("dummy-key")
			.httpOptions(HttpOptions.builder().baseUrl(baseUrl).build());
	}

	static Client forSpringAi(String baseUrl) {
		return to(baseUrl).clientOptions(ClientOptions.builder().customHttpClient(withoutNagle()).build()).build();
	}

	// With Nagle's algorithm, a large body would wait 40 ms on loopback.
	static OkHttpClient withoutNagle() {
		return new OkHttpClient.Builder().addNetworkInterceptor((chain) -> {
			Objects.requireNonNull(chain.connection()).socket().setTcpNoDelay(true);
			return chain.proceed(chain.request());
		}).build();
	}

}
