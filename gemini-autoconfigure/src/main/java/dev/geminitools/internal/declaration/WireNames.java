package dev.geminitools.internal.declaration;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * Gives every tool a name that all of Gemini's backends accept.
 */
public final class WireNames {

	private static final Pattern ACCEPTED = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]{0,63}");

	private static final Pattern REFUSED_CHARACTERS = Pattern.compile("[^A-Za-z0-9_-]+");

	private static final int READABLE_LENGTH = 55;

	private WireNames() {
	}

	public static String of(String name) {
		return ACCEPTED.matcher(name).matches() ? name : alias(name, 0);
	}

	// The alias depends on the tool's name and not on its place, so that stored
	// conversations stay valid when the toolset changes.
	static String alias(String name, int collisions) {
		String readable = REFUSED_CHARACTERS.matcher(name).replaceAll("_");
		if (readable.isEmpty() || !Character.isLetter(readable.charAt(0))) {
			readable = "tool_" + readable;
		}
		CRC32 checksum = new CRC32();
		checksum.update(name.getBytes(StandardCharsets.UTF_8));
		return readable.substring(0, Math.min(readable.length(), READABLE_LENGTH)) + "_"
				+ HexFormat.of().toHexDigits((int) checksum.getValue() + collisions);
	}

}
