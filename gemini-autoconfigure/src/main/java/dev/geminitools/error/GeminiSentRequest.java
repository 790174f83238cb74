package dev.geminitools.error;

/**
 * An HTTP request as the starter gave it to the HTTP client, with keys and tokens hidden.
 * Its body holds the whole conversation, so {@code toString()} leaves it out.
 *
 * @since 0.1.0
 * @see GeminiExchangeFailure#getRequest()
 */
public interface GeminiSentRequest {

	/**
	 * Return the model that was asked, which may be a fallback.
	 * @return the model's name
	 */
	String model();

	/**
	 * Return where the request went.
	 * @return the address, with its query
	 */
	String url();

	/**
	 * Return the body, with its media and signatures whole.
	 * @return the JSON text, which is written anew each time
	 */
	String body();

}
