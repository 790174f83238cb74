package dev.geminitools.internal.result;

/**
 * A value of a result has no faithful form. The message gives the remedy, for the log.
 */
final class UnsendableValueException extends RuntimeException {

	private static final long serialVersionUID = 1L;

	UnsendableValueException(String message) {
		super(message);
	}

}
