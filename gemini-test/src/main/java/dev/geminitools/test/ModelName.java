package dev.geminitools.test;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a model's name says about its rules. An unknown name counts as the newest model,
 * but gets no rule that holds for a few models only.
 *
 * @param name the name without a resource prefix
 */
record ModelName(String name) {

	private static final Pattern VERSION = Pattern.compile("gemini-(\\d{1,2})(?:\\.(\\d{1,2}))?(?:-.*)?");

	boolean isAtLeast(int major, int minor) {
		Matcher version = VERSION.matcher(this.name);
		if (!version.matches()) {
			return true;
		}
		int actualMajor = Integer.parseInt(version.group(1));
		int actualMinor = (version.group(2) != null) ? Integer.parseInt(version.group(2)) : 0;
		return actualMajor > major || (actualMajor == major && actualMinor >= minor);
	}

	boolean isGemini3OrNewer() {
		return isAtLeast(3, 0);
	}

	boolean is(String pattern) {
		return this.name.matches(pattern);
	}

	boolean isGemini4() {
		return is("gemini-4([.-].*)?");
	}

	boolean needsFinalUserTurn() {
		return isAtLeast(3, 6) || is("gemini-3\\.5-flash-lite.*");
	}

	boolean callsFunctions() {
		return !is("gemini-.*-image.*|.*nano-banana.*|gemma-3.*");
	}

	boolean verifiesSignatures() {
		return isGemini3OrNewer() && !this.name.startsWith("gemini-3.1-flash-lite");
	}

}
