package dev.geminitools.internal.plan;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.internal.binding.AnswerType;

/**
 * The application's own checks of one request's answer, as an attachment of the options.
 *
 * @param rules the checks, in the order to run them in
 */
public record OutputRules(List<Rule<?>> rules) {

	public static final OutputRules NONE = new OutputRules(List.of());

	public OutputRules and(Rule<?> rule) {
		return new OutputRules(Stream.<Rule<?>>concat(this.rules.stream(), Stream.of(rule)).toList());
	}

	boolean isEmpty() {
		return this.rules.isEmpty();
	}

	// Refuses a rule that cannot apply to the answer's type. Skipping it would let every
	// answer through unchecked.
	void requireFor(@Nullable AnswerType answer) {
		for (Rule<?> rule : this.rules) {
			if (answer == null) {
				throw new GeminiRequestException(
						"checkAnswer(%s.class, ..) needs a typed answer. Call .entity(%<s.class), or add GeminiAdvisorParams.outputFormat(..)."
							.formatted(rule.type().getSimpleName()));
			}
			if (!ClassUtils.isAssignable(rule.type(), ResolvableType.forType(answer.type()).toClass())) {
				throw new GeminiRequestException(
						"checkAnswer(%s.class, ..) cannot check this request's answer, which is a %s. Give it that class."
							.formatted(rule.type().getSimpleName(), answer.type().getTypeName()));
			}
		}
	}

	// The message of the first rule that throws ModelFeedbackException, or an empty list.
	List<String> objectionTo(Object answer) {
		try {
			this.rules.forEach((rule) -> rule.apply(answer));
			return List.of();
		}
		catch (ModelFeedbackException ex) {
			return List.of(String.valueOf(ex.getMessage()));
		}
	}

	/**
	 * One check.
	 *
	 * @param <T> the type that it takes
	 * @param type that type's class, which is no primitive
	 * @param check throws {@link ModelFeedbackException} to object
	 */
	public record Rule<T>(Class<T> type, Consumer<? super T> check) {

		void apply(Object answer) {
			this.check.accept(this.type.cast(answer));
		}

	}

}
