package dev.geminitools.autoconfigure;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * Auto-configuration for {@link GeminiEndpoint}.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = GeminiChatAutoConfiguration.class)
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)

public final class GeminiEndpointAutoConfiguration {

	@Bean
	@ConditionalOnMissingBean
	@ConditionalOnAvailableEndpoint
	@ConditionalOnSingleCandidate(GeminiChatModel.class)
	GeminiEndpoint geminiEndpoint(GeminiChatModel model, ObjectProvider<GeminiToolCallbackResolver> resolver) {
		return new GeminiEndpoint(model, resolver.getIfUnique());
	}

}
