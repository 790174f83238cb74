package dev.geminitools.autoconfigure;

import tools.jackson.databind.json.JsonMapper;

/**
 * Callback for beans that change the mapper of tools' arguments and results and of typed
 * answers, without changing the application's own {@link JsonMapper}. They are applied in
 * order.
 *
 * @since 0.1.0
 */
@FunctionalInterface
public interface GeminiJsonMapperCustomizer {

	/**
	 * Customize the mapper.
	 * @param builder the settings of the application's mapper, with the starter's own
	 * applied
	 */
	void customize(JsonMapper.Builder builder);

}
