package dev.geminitools.internal.options;

import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.StringUtils;

/**
 * The three options that {@code GoogleGenAiChatOptions.Builder.build()} fills in with
 * defaults. Each is null here unless the application has set it, so that a default never
 * replaces a value of the application's when options are merged.
 */
public record Chosen(@Nullable String model, @Nullable Double temperature, @Nullable Double topP) {

	static final Chosen DEFAULT_MODEL = new Chosen("gemini-3.5-flash-lite", null, null);

	private static final Chosen SPRING_AI_DEFAULTS = valuesOf(GoogleGenAiChatOptions.builder().build());

	static Chosen valuesOf(ChatOptions options) {
		return new Chosen(options.getModel(), options.getTemperature(), options.getTopP());
	}

	// Drops each value that equals Spring AI's default, because built options do not show
	// whether the application set it.
	Chosen withoutDefaults() {
		return new Chosen(unless(this.model, SPRING_AI_DEFAULTS.model),
				unless(this.temperature, SPRING_AI_DEFAULTS.temperature), unless(this.topP, SPRING_AI_DEFAULTS.topP));
	}

	// Whether a builder came from mutate() on built options, as in ChatClient, and so
	// holds Spring AI's defaults. It then has all three values, and the default model or
	// topP. The temperature is no evidence, because people often choose the default 0.7.
	boolean looksBuilt() {
		return this.model != null && this.temperature != null && this.topP != null
				&& (this.model.equals(SPRING_AI_DEFAULTS.model) || this.topP.equals(SPRING_AI_DEFAULTS.topP));
	}

	Chosen over(Chosen base) {
		return new Chosen(StringUtils.hasText(this.model) ? this.model.strip() : base.model,
				(this.temperature != null) ? this.temperature : base.temperature,
				(this.topP != null) ? this.topP : base.topP);
	}

	void writeTo(GoogleGenAiChatOptions.Builder builder) {
		builder.model(this.model).temperature(this.temperature).topP(this.topP);
	}

	private static <T> @Nullable T unless(@Nullable T value, @Nullable T springAiDefault) {
		return Objects.equals(value, springAiDefault) ? null : value;
	}

}
