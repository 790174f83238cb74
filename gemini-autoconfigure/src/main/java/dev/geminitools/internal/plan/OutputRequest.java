package dev.geminitools.internal.plan;

import org.jspecify.annotations.Nullable;

import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.output.OutputMode;

/**
 * Carries what a request wants of its answer from an advisor to the model, as an
 * attachment of the options.
 *
 * @param mode the wanted mode
 * @param format the converter's instruction; empty where Spring AI sets the schema itself
 * @param converter the starter's converter that wrote the instruction's schema, if one
 * did
 * @param types the application's types, if the advisor knows them
 */
public record OutputRequest(OutputMode mode, String format, @Nullable AnswerConverter<?> converter,
		@Nullable JavaTypes types) {

}
