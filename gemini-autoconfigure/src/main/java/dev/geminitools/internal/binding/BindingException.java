package dev.geminitools.internal.binding;

import org.jspecify.annotations.Nullable;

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

	String violation() {
		return this.violation;
	}

}
