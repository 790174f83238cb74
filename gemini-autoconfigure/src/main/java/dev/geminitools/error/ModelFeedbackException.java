package dev.geminitools.error;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Text that is written for the model. Thrown by a tool, its message becomes the tool's
 * {@code error}, whatever its cause is. Thrown by the check of an answer, it becomes a
 * correction.
 *
 * @since 0.1.0
 */
public class ModelFeedbackException extends RuntimeException {

	private static final long serialVersionUID = 1L;

	/**
	 * Create an exception.
	 * @param message what the model is told
	 */
	public ModelFeedbackException(String message) {
		this(message, null);
	}

	/**
	 * Create an exception with a cause, of which the model learns nothing.
	 * @param message what the model is told
	 * @param cause the cause
	 */
	public ModelFeedbackException(String message, @Nullable Throwable cause) {
		super(message, cause);
		Assert.hasText(message, "'message' must not be empty");
	}

}
