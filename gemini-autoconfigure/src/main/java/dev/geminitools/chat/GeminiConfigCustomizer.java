package dev.geminitools.chat;

import com.google.genai.types.GenerateContentConfig;

import dev.geminitools.error.GeminiRequestException;

/**
 * Sets options of the SDK that Spring AI does not offer. Declare it as a bean, or give it
 * to one request with {@code GeminiAdvisorParams.config(..)}. It runs after Spring AI's
 * options have been applied, and may run several times for one {@code ChatClient}
 * request.
 * <p>
 * A request fails with a {@link GeminiRequestException} if a customizer sets what the
 * starter decides, such as the tools, the function calling mode or the response schema.
 *
 * @since 0.1.0
 */
@FunctionalInterface
public interface GeminiConfigCustomizer {

	/**
	 * Change a request's options.
	 * @param config the options so far, which {@code build()} shows
	 */
	void customize(GenerateContentConfig.Builder config);

}
