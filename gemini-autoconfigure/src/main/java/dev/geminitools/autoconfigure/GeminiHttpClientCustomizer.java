package dev.geminitools.autoconfigure;

import okhttp3.OkHttpClient;

/**
 * Callback for beans that change the HTTP client of the auto-configured SDK client, such
 * as its proxy, trust store or interceptors. They are applied in order.
 *
 * @since 0.1.0
 */
@FunctionalInterface
public interface GeminiHttpClientCustomizer {

	/**
	 * Customize the HTTP client.
	 * @param builder its settings; {@code gemini-tools.timeout} takes the place of the
	 * read and write timeouts
	 */
	void customize(OkHttpClient.Builder builder);

}
