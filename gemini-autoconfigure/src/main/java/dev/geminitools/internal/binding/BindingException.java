package dev.geminitools.internal.binding;

import java.util.Objects;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * JSON that a Java type does not take.
 */
final class BindingException extends IllegalArgumentException {

	private static final long serialVersionUID = 1L;

	private final String violation;

	BindingException(String pointer, String reason, @Nullable Throwable cause) {
		super("The argument%s is not valid: %s".formatted(pointer.isEmpty() ? "" : " at " + pointer, reason), cause);
		this.violation = ViolationLines.line(pointer, reason);
	}

	// The pointer is that of the value which Jackson was reading.
	static BindingException of(JacksonException failure, String pointer) {
		String place = failure.getPath()
			.stream()
			.map((step) -> "/" + Objects.requireNonNullElse(step.getPropertyName(), step.getIndex()))
			.collect(Collectors.joining("", pointer, ""));
		return new BindingException(place,
				CheckFailures.reasonOf(failure, String.valueOf(failure.getOriginalMessage())), failure);
	}

	String violation() {
		return this.violation;
	}

}
