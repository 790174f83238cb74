package dev.geminitools.autoconfigure;

import java.util.function.Supplier;

/**
 * A {@code gemini-tools} setting was read, but its value cannot work.
 */
final class InvalidSettingException extends RuntimeException {

	private final String setting;

	private InvalidSettingException(String setting, IllegalArgumentException cause) {
		super("gemini-tools." + setting + " is not valid: " + cause.getMessage(), cause);
		this.setting = setting;
	}

	static <T> T guard(String setting, Supplier<T> use) {
		try {
			return use.get();
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidSettingException(setting, ex);
		}
	}

	String setting() {
		return this.setting;
	}

}
