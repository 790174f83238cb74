package dev.geminitools.internal.plan;

import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.binding.AnswerType;
import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.options.GeminiOptions;

/**
 * Finds the Java type behind one request's output schema, and has the starter's converter
 * read the answer as the application that asks for it does.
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

	// The application's own schema may mean to allow more than the converter's type does.
	OutputTarget ofOtherSchema() {
		AnswerType type = (this.handedOver != null && !this.rules.isEmpty()) ? this.handedOver.answerType()
				: typeOfRules();
		return new OutputTarget(type, this.handedOver, this.rules, false);
	}

	// Spring AI's converter binds with a plain mapper, so the check is given the same
	// value.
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
