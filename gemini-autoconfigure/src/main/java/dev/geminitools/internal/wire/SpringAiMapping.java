package dev.geminitools.internal.wire;

import java.util.List;

import com.google.genai.types.ThinkingConfig;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.common.GoogleGenAiThinkingLevel;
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

	// Tools and the output schema are left out, because Spring AI would force them into
	// Gemini's legacy schema. The thinking level bypasses Spring AI too, which checks it
	// against a list of models that no flag can override.
	public GoogleGenAiChatModel.GeminiRequest options(GoogleGenAiChatOptions options) {
		GoogleGenAiThinkingLevel level = options.getThinkingLevel();
		GoogleGenAiChatOptions plain = options;
		if (level != null || options.getResponseSchema() != null
				|| !CollectionUtils.isEmpty(options.getToolCallbacks())) {
			plain = options.mutate().thinkingLevel(null).responseSchema(null).toolCallbacks(List.of()).build();
		}
		GoogleGenAiChatModel.GeminiRequest request = map(new Prompt(List.of(), plain));
		if (level == null) {
			return request;
		}
		ThinkingConfig.Builder thinking = request.config()
			.thinkingConfig()
			.map(ThinkingConfig::toBuilder)
			.orElseGet(ThinkingConfig::builder);
		return new GoogleGenAiChatModel.GeminiRequest(request.contents(), request.modelName(),
				request.config().toBuilder().thinkingConfig(thinking.thinkingLevel(level.name())).build());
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
