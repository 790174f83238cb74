package dev.geminitools.autoconfigure;

import java.io.IOException;

import com.google.genai.Client;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiConnectionProperties;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;

/**
 * The SDK's client.
 */
@Configuration(proxyBeanMethods = false)
class ClientConfiguration {

	@Bean
	@ConditionalOnMissingBean
	@DependsOn(GeminiChatAutoConfiguration.DEFINED_AFTER_SPRING_AI)
	Client googleGenAiClient(GoogleGenAiConnectionProperties connection, GeminiToolsProperties properties)
			throws IOException {
		return ClientFactory.create(connection, properties.getBaseUrl());
	}

}
