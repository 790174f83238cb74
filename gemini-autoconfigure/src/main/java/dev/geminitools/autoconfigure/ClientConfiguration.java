package dev.geminitools.autoconfigure;

import java.io.IOException;

import com.google.genai.Client;
import com.google.genai.Models;
import okhttp3.OkHttpClient;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiConnectionProperties;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.annotation.RegisterReflection;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/**
 * The SDK's client.
 */
@Configuration(proxyBeanMethods = false)
@RegisterReflection(classes = { Models.class, Client.Builder.class },
		memberCategories = MemberCategory.ACCESS_DECLARED_FIELDS)
class ClientConfiguration {

	private static final Log logger = LogFactory.getLog(ClientConfiguration.class);

	private volatile boolean clientIsOurs;

	@Bean
	@ConditionalOnMissingBean
	@DependsOn(GeminiChatAutoConfiguration.DEFINED_AFTER_SPRING_AI)
	Client googleGenAiClient(GoogleGenAiConnectionProperties connection, GeminiToolsProperties properties,
			ObjectProvider<GeminiHttpClientCustomizer> customizers, Environment environment) throws IOException {
		this.clientIsOurs = true;
		OkHttpClient.Builder http = new OkHttpClient.Builder();
		customizers.orderedStream().forEach((customizer) -> customizer.customize(http));
		return ClientFactory.create(connection, properties.getBaseUrl(),
				GatewayHeaders.withVariables(properties.getHeaders(), environment), http);
	}

	@Bean
	SmartInitializingSingleton geminiClientSettingsCheck(GeminiToolsProperties properties,
			ObjectProvider<Client> clients, ObjectProvider<GeminiHttpClientCustomizer> customizers) {
		return () -> {
			boolean customized = StringUtils.hasText(properties.getBaseUrl()) || !properties.getHeaders().isEmpty()
					|| customizers.stream().findAny().isPresent();
			if (customized && clients.stream().findAny().isPresent() && !this.clientIsOurs) {
				logger.warn("gemini-tools.base-url, gemini-tools.headers and GeminiHttpClientCustomizer beans have no "
						+ "effect on the application's own Client bean. Set the address, headers and proxy there.");
			}
		};
	}

}
