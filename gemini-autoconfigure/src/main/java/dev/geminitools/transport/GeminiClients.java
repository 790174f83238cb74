package dev.geminitools.transport;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;

import com.google.genai.Client;
import com.google.genai.types.ClientOptions;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;

import dev.geminitools.internal.transport.Exchange;
import dev.geminitools.internal.transport.OwnClients;

/**
 * Builds SDK clients whose streams close at once when they are cancelled, and whose
 * replies are read exactly. The auto-configured client is one of these.
 *
 * @since 0.1.0
 */
public final class GeminiClients {

	private GeminiClients() {
	}

	/**
	 * Build a client.
	 * @param builder the connection's settings; its {@code clientOptions} are replaced
	 * @return the client
	 */
	public static Client build(Client.Builder builder) {
		return build(builder, new OkHttpClient.Builder());
	}

	/**
	 * Build a client on your own HTTP settings, such as a proxy or a trust store.
	 * @param builder the connection's settings; its {@code clientOptions} are replaced
	 * @param http the HTTP settings; {@code gemini-tools.timeout} takes the place of the
	 * read and write timeouts
	 * @return the client
	 */
	public static Client build(Client.Builder builder, OkHttpClient.Builder http) {
		// First, so that the application's interceptors see whole requests and replies.
		http.interceptors().add(0, Exchange::intercept);
		http.addNetworkInterceptor(GeminiClients::sendWithoutDelay)
			.readTimeout(Duration.ZERO)
			.writeTimeout(Duration.ZERO);
		Client client = builder.clientOptions(ClientOptions.builder().customHttpClient(http.build()).build()).build();
		OwnClients.add(client);
		return client;
	}

	/**
	 * Say whether a client was built here.
	 * @param client any client
	 * @return whether it was
	 */
	public static boolean built(Client client) {
		return OwnClients.contains(client);
	}

	// With Nagle's algorithm, the end of a large body waits for a delayed
	// acknowledgement.
	private static Response sendWithoutDelay(Interceptor.Chain chain) throws IOException {
		Objects.requireNonNull(chain.connection()).socket().setTcpNoDelay(true);
		return chain.proceed(chain.request());
	}

}
