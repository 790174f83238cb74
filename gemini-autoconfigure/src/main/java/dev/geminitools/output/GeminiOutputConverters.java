package dev.geminitools.output;

import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.util.Assert;

import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.binding.JavaTypes;

/**
 * The converters that {@code .entity(type)} uses on the auto-configured
 * {@code ChatClient}, for streams and for clients that are built by hand. Each type is
 * described once, as Jackson binds it and with its Bean Validation constraints. A
 * converter throws {@code GeminiOutputException} for text that breaks them.
 *
 * @since 0.1.0
 */
public final class GeminiOutputConverters {

	private GeminiOutputConverters() {
	}

	/**
	 * Return the converter for a class.
	 * @param <T> the answer's type
	 * @param type the answer's class
	 * @return the converter, which is thread-safe
	 */
	public static <T> StructuredOutputConverter<T> of(Class<T> type) {
		Assert.notNull(type, "'type' must not be null");
		return new AnswerConverter<>(type, JavaTypes.standalone(type));
	}

	/**
	 * Return the converter for a generic type.
	 * @param <T> the answer's type
	 * @param type the answer's type
	 * @return the converter, which is thread-safe
	 */
	public static <T> StructuredOutputConverter<T> of(ParameterizedTypeReference<T> type) {
		Assert.notNull(type, "'type' must not be null");
		return new AnswerConverter<>(type.getType(), JavaTypes.standalone(type.getType()));
	}

}
