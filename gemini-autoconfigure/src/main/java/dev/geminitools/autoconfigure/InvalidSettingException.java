package dev.geminitools.autoconfigure;

import java.util.function.Supplier;

/**
 * A setting is missing, or was read but cannot work.
 */
final class InvalidSettingException extends RuntimeException {

	private final String form;

	InvalidSettingException(String problem, String form) {
		super(problem);
		this.form = form;
	}

	// Turns an IllegalArgumentException into a report on the setting, whose name is given
	// without "gemini-tools.".
	static <T> T guard(String setting, Supplier<T> use) {
		try {
			return use.get();
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidSettingException("gemini-tools." + setting + " is not valid: " + ex.getMessage(),
					SettingForms.of(setting));
		}
	}

	String form() {
		return this.form;
	}

}
