package dev.geminitools.internal.wire;

import java.util.List;

import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.CollectionUtils;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.support.PrivateMembers;

/**
 * Lets Spring AI map options to the SDK's types, so that options it adds later work too.
 * That step is package-private, hence the reflection.
 */
public final class SpringAiMapping {

	private final GoogleGenAiChatModel model;

	public SpringAiMapping(GoogleGenAiChatModel model) {
		this.model = model;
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
			return PrivateMembers.CREATE_REQUEST.invoke(this.model, prompt);
		}
		catch (IllegalArgumentException ex) {
			throw new GeminiRequestException(String.valueOf(ex.getMessage()), ex);
		}
	}

}
