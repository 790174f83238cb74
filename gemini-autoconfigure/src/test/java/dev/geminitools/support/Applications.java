package dev.geminitools.support;

import org.springframework.ai.model.chat.client.autoconfigure.ChatClientAutoConfiguration;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiChatAutoConfiguration;
import org.springframework.ai.model.tool.autoconfigure.ToolCallingAutoConfiguration;
import org.springframework.ai.retry.autoconfigure.SpringAiRetryAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import dev.geminitools.autoconfigure.GeminiCachedContentAutoConfiguration;
import dev.geminitools.autoconfigure.GeminiChatAutoConfiguration;
import dev.geminitools.autoconfigure.GeminiEndpointAutoConfiguration;
import dev.geminitools.autoconfigure.GeminiToolResolverAutoConfiguration;
import dev.geminitools.test.MockGeminiServer;

/**
 * Applications with the real auto-configurations of Spring AI and of the starter.
 */
public final class Applications {

	public static final String API_KEY = "test-key-0123456789";

	private Applications() {
	}

	public static ApplicationContextRunner against(MockGeminiServer gemini) {
		return against(gemini.baseUrl());
	}

	public static ApplicationContextRunner against(String baseUrl) {
		return new ApplicationContextRunner()
			.withConfiguration(
					AutoConfigurations.of(GeminiChatAutoConfiguration.class, GeminiCachedContentAutoConfiguration.class,
							GeminiEndpointAutoConfiguration.class, GeminiToolResolverAutoConfiguration.class,
							GoogleGenAiChatAutoConfiguration.class, ToolCallingAutoConfiguration.class,
							ChatClientAutoConfiguration.class, SpringAiRetryAutoConfiguration.class))
			.withPropertyValues("spring.ai.google.genai.api-key=" + API_KEY, "gemini-tools.base-url=" + baseUrl,
					"spring.ai.google.genai.chat.model=" + AbstractGeminiTests.GEMINI_3);
	}

}
