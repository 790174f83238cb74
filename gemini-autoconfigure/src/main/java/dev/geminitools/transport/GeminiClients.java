package dev.geminitools.transport;

import com.google.genai.Client;
import okhttp3.OkHttpClient;

import dev.geminitools.internal.transport.ManagedClients;

/**
 * Builds SDK clients on the starter's HTTP settings. The chat model's requests get those
 * on any client; on these, the SDK's other requests, such as those for files and caches,
 * also keep their credentials from redirects. The auto-configured client is one of these.
 *
 * @since 0.1.0
 */
public final class GeminiClients {

	private GeminiClients() {
	}

	/**
	 * Build a client.
	 * @param builder the connection's settings, which are left as they are; the proxy or
	 * HTTP client of its {@code clientOptions} is used
	 * @return the client
	 */
	public static Client build(Client.Builder builder) {
		return ManagedClients.build(builder, null);
	}

	/**
	 * Build a client on your own HTTP settings, such as a proxy or a trust store. Neither
	 * builder is changed.
	 * @param builder the connection's settings; the proxy of its {@code clientOptions} is
	 * used unless {@code http} has one
	 * @param http the HTTP settings; {@code gemini-tools.timeout} takes the place of the
	 * read and write timeouts
	 * @return the client
	 */
	public static Client build(Client.Builder builder, OkHttpClient.Builder http) {
		return ManagedClients.build(builder, http);
	}

	/**
	 * Say whether a client was built here.
	 * @param client any client
	 * @return whether it was
	 */
	public static boolean built(Client client) {
		return ManagedClients.httpOf(client) != null;
	}

}
