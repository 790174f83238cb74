package dev.geminitools.error;

import org.jspecify.annotations.Nullable;

/**
 * An exception that one HTTP request to Gemini caused, and that can show that request.
 * The request is never part of the message, and is not serialized.
 *
 * @since 0.1.0
 */
public interface GeminiExchangeFailure extends GeminiFailure {

	/**
	 * Return the HTTP request of the attempt that failed.
	 * @return the request, or {@code null} if none was written or none is to blame
	 */
	@Nullable GeminiSentRequest getRequest();

	/**
	 * Say which HTTP request failed. The starter calls this before it throws the
	 * exception.
	 * @param request the request
	 */
	void initRequest(@Nullable GeminiSentRequest request);

}
