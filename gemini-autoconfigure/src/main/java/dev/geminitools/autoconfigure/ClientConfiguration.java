package dev.geminitools.autoconfigure;

import java.io.IOException;

import com.google.genai.Client;
import okhttp3.OkHttpClient;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiConnectionProperties;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.annotation.RegisterReflection;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.core.env.Environment;

/**
 * The SDK's client.
 */
@Configuration(proxyBeanMethods = false)
@RegisterReflection(classes = { Client.class, Client.Builder.class },
		memberCategories = MemberCategory.ACCESS_DECLARED_FIELDS)
class ClientConfiguration {

	@Bean
	@ConditionalOnMissingBean
	@DependsOn(GeminiChatAutoConfiguration.DEFINED_AFTER_SPRING_AI)
	Client googleGenAiClient(GoogleGenAiConnectionProperties connection, GeminiToolsProperties properties,
			ObjectProvider<GeminiHttpClientCustomizer> customizers, Environment environment) throws IOException {
		OkHttpClient.Builder http = new OkHttpClient.Builder();
		customizers.orderedStream().forEach((customizer) -> customizer.customize(http));
		return ClientFactory.create(connection, properties.getBaseUrl(),
				GatewayHeaders.withVariables(properties.getHeaders(), environment), http);
	}

}
