package dev.geminitools.test;

/**
 * Ends the checks of a request with the message of Gemini's 400.
 */
final class Rejection extends RuntimeException {

	Rejection(String message) {
		super(message, null, false, false);
	}

	static Rejection unknownName(String name, String path) {
		return new Rejection(
				"Invalid JSON payload received. Unknown name \"%s\" at '%s': Cannot find field.".formatted(name, path));
	}

	static void when(boolean broken, String message) {
		if (broken) {
			throw new Rejection(message);
		}
	}

}
