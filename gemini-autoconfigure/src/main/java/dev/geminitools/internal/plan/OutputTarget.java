package dev.geminitools.internal.plan;

import java.util.List;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.binding.AnswerType;
import dev.geminitools.internal.binding.FormatInstruction;

/**
 * What an answer has to become in Java.
 *
 * @param type its type, if that is known
 * @param converter the starter's converter that will read it, if that is known
 * @param rules the application's own checks
 * @param ownsSchema whether the request's schema is that of the type
 */
public record OutputTarget(@Nullable AnswerType type, @Nullable AnswerConverter<?> converter, OutputRules rules,
		boolean ownsSchema) {

	static final OutputTarget UNKNOWN = new OutputTarget(null, null, OutputRules.NONE, false);

	public boolean hasRules() {
		return !this.rules.isEmpty();
	}

	// Replaces the schema in a format instruction with that of the type, because a
	// converter from a static factory method wrote it without the application's mapper.
	String withOwnSchema(String text) {
		FormatInstruction found = this.ownsSchema ? FormatInstruction.in(text) : null;
		return (found != null && this.type != null) ? text.replace(found.schema(), this.type.schema()) : text;
	}

	// Why an answer that fits the schema cannot be bound, breaks a constraint, or is
	// refused by the application.
	public List<String> violations(JsonNode answer) {
		if (this.type == null) {
			return List.of();
		}
		List<String> violations = this.type.violations(answer);
		if (!violations.isEmpty() || !hasRules()) {
			return violations;
		}
		Object value = this.type.bind(answer);
		return (value != null) ? this.rules.objectionTo(value) : List.of("the answer must not be null");
	}

}
