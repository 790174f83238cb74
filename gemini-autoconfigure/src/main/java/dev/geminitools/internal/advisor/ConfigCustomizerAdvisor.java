package dev.geminitools.internal.advisor;

import java.util.HashMap;
import java.util.List;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.core.Ordered;

import dev.geminitools.chat.GeminiConfigCustomizer;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.plan.ConfigCustomizers;

/**
 * Attaches a customizer of the SDK's options to one request.
 */
public final class ConfigCustomizerAdvisor extends GeminiRequestAdvisor {

	private final ConfigCustomizers customizer;

	public ConfigCustomizerAdvisor(GeminiConfigCustomizer customizer) {
		this.customizer = new ConfigCustomizers(List.of(customizer::customize));
	}

	@Override
	ChatClientRequest advise(ChatClientRequest request, GoogleGenAiChatOptions options) {
		GeminiOptions customized = GeminiOptions.attach(options, ConfigCustomizers.class,
				ConfigCustomizers.in(options).and(this.customizer));
		// Prompt.mutate() would copy every message.
		return new ChatClientRequest(new Prompt(request.prompt().getInstructions(), customized),
				new HashMap<>(request.context()));
	}

	@Override
	public String getName() {
		return "Gemini Config Customizer Advisor";
	}

	// Runs last before the model, so that no other advisor replaces the options and drops
	// the customizer.
	@Override
	public int getOrder() {
		return Ordered.LOWEST_PRECEDENCE - 1;
	}

}
