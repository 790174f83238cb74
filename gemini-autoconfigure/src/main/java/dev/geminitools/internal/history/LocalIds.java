package dev.geminitools.internal.history;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

import org.jspecify.annotations.Nullable;

/**
 * Ids for calls that Gemini sent without one. Applications and other providers need them;
 * Gemini never sees them.
 */
public final class LocalIds {

	private static final String PREFIX = "local_";

	private LocalIds() {
	}

	public static String next() {
		return PREFIX + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
	}

	static boolean isLocal(@Nullable String id) {
		return id != null && id.startsWith(PREFIX);
	}

}
