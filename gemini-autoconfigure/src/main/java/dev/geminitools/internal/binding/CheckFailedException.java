package dev.geminitools.internal.binding;

import org.springframework.ai.retry.NonTransientAiException;

/**
 * The application's code failed while a value was checked, through no fault of the value.
 */
public final class CheckFailedException extends NonTransientAiException {

	private static final long serialVersionUID = 1L;

	// The cause's message is left out, because it may hold internals and this exception's
	// message may be shown to the model or a user.
	public CheckFailedException(String activity, Throwable cause) {
		super(activity + " failed with " + cause.getClass().getName(), cause);
	}

}
