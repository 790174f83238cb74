package dev.geminitools.chat;

/**
 * Changes the auto-configured {@link GeminiChatModel} before it is built. Such beans run
 * in order, after the properties have been applied.
 *
 * @since 0.1.0
 */
@FunctionalInterface
public interface GeminiChatModelBuilderCustomizer {

	/**
	 * Customize the model.
	 * @param builder the builder of the model
	 */
	void customize(GeminiChatModelBuilder builder);

}
