package dev.geminitools.internal.options;

import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.StringUtils;

/**
 * The three options that Spring AI fills in with defaults. Each is null here unless the
 * application has chosen it.
 */
public record Chosen(@Nullable String model, @Nullable Double temperature, @Nullable Double topP) {

	static final Chosen DEFAULT_MODEL = new Chosen("gemini-3.5-flash-lite", null, null);

	private static final Chosen FILLED_IN = all(GoogleGenAiChatOptions.builder().build());

	static Chosen all(ChatOptions options) {
		return new Chosen(options.getModel(), options.getTemperature(), options.getTopP());
	}

	// Built options cannot tell a default from a choice of the same value.
	Chosen withoutDefaults() {
		return new Chosen(unless(this.model, FILLED_IN.model), unless(this.temperature, FILLED_IN.temperature),
				unless(this.topP, FILLED_IN.topP));
	}

	// ChatClient turns built options back into a builder, which then has all three. A
	// default temperature alone is no sign of that, because people often choose 0.7.
	boolean looksBuilt() {
		return this.model != null && this.temperature != null && this.topP != null
				&& (this.model.equals(FILLED_IN.model) || this.topP.equals(FILLED_IN.topP));
	}

	Chosen over(Chosen base) {
		return new Chosen(StringUtils.hasText(this.model) ? this.model.strip() : base.model,
				(this.temperature != null) ? this.temperature : base.temperature,
				(this.topP != null) ? this.topP : base.topP);
	}

	void writeTo(GoogleGenAiChatOptions.Builder builder) {
		builder.model(this.model).temperature(this.temperature).topP(this.topP);
	}

	private static <T> @Nullable T unless(@Nullable T value, @Nullable T filledIn) {
		return Objects.equals(value, filledIn) ? null : value;
	}

}
