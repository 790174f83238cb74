package dev.geminitools.internal.plan;

import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.binding.AnswerType;
import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.options.GeminiOptions;

/**
 * Finds the Java type behind one request's output schema, and gives the
 * {@link AnswerConverter} the application's {@link JavaTypes} to read the answer with.
 */
final class OutputTargets {

	private final @Nullable AnswerConverter<?> converter;

	private final @Nullable JavaTypes types;

	private final OutputRules rules;

	private final @Nullable AnswerConverter<?> handedOver;

	OutputTargets(GoogleGenAiChatOptions options, @Nullable OutputRequest request) {
		this.handedOver = (request != null) ? request.converter() : null;
		this.converter = (request != null) ? this.handedOver : AnswerConverter.lastAsked();
		this.types = (request != null && request.types() != null) ? request.types()
				: GeminiOptions.attachment(options, JavaTypes.class);
		this.rules = Objects.requireNonNullElse(GeminiOptions.attachment(options, OutputRules.class), OutputRules.NONE);
	}

	OutputRules rules() {
		return this.rules;
	}

	OutputTarget of(String schema) {
		if (this.converter == null || !this.converter.hasShown(schema)) {
			return ofOtherSchema();
		}
		if (this.types != null) {
			this.converter.use(this.types);
		}
		return new OutputTarget(this.converter.answerType(), this.converter, this.rules, true);
	}

	// For a schema that the converter did not write. It may allow more than the
	// converter's type does, so a type is used only when checkAnswer rules need one.
	OutputTarget ofOtherSchema() {
		AnswerType type = (this.handedOver != null && !this.rules.isEmpty()) ? this.handedOver.answerType()
				: typeOfRules();
		return new OutputTarget(type, this.handedOver, this.rules, false);
	}

	// The most specific class that the rules take. It is bound with a plain mapper, as
	// Spring AI's converter does, so that the rules see the value that the caller gets.
	private @Nullable AnswerType typeOfRules() {
		return this.rules.rules()
			.stream()
			.<Class<?>>map(OutputRules.Rule::type)
			.reduce((one, other) -> one.isAssignableFrom(other) ? other : one)
			.map((type) -> ((this.types != null) ? this.types.withPlainMapper() : JavaTypes.standalone(type))
				.answer(type))
			.orElse(null);
	}

}
