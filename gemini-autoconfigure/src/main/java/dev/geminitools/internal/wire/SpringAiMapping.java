package dev.geminitools.internal.wire;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;

import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.Assert;
import org.springframework.util.CollectionUtils;
import org.springframework.util.ReflectionUtils;

import dev.geminitools.error.GeminiRequestException;

/**
 * Lets Spring AI map options to the SDK's types, so that options it adds later work too.
 * That step is package-private, hence the reflection.
 */
public final class SpringAiMapping {

	public static final String METHOD_NAME = "createGeminiRequest";

	private final GoogleGenAiChatModel model;

	private final Method method;

	public SpringAiMapping(GoogleGenAiChatModel model) {
		Method method = ReflectionUtils.findMethod(GoogleGenAiChatModel.class, METHOD_NAME, Prompt.class);
		Assert.state(method != null && method.getReturnType() == GoogleGenAiChatModel.GeminiRequest.class,
				"This version of Spring AI has no GoogleGenAiChatModel." + METHOD_NAME
						+ "(Prompt). Use Spring AI 2.0.2, or set gemini-tools.enabled=false.");
		ReflectionUtils.makeAccessible(method);
		this.model = model;
		this.method = method;
	}

	// Tools and the output schema are left out: Spring AI would force them into Gemini's
	// legacy schema.
	public GoogleGenAiChatModel.GeminiRequest options(GoogleGenAiChatOptions options) {
		GoogleGenAiChatOptions plain = options;
		if (options.getResponseSchema() != null || !CollectionUtils.isEmpty(options.getToolCallbacks())) {
			plain = options.mutate().responseSchema(null).toolCallbacks(List.of()).build();
		}
		return map(new Prompt(List.of(), plain));
	}

	private GoogleGenAiChatModel.GeminiRequest map(Prompt prompt) {
		try {
			return (GoogleGenAiChatModel.GeminiRequest) Objects
				.requireNonNull(ReflectionUtils.invokeMethod(this.method, this.model, prompt));
		}
		catch (IllegalArgumentException ex) {
			throw new GeminiRequestException(String.valueOf(ex.getMessage()), ex);
		}
	}

}
