package dev.geminitools.internal.schema;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * The syntax of references and of the JSON pointers in them.
 */
public final class Pointers {

	private Pointers() {
	}

	static String address(String reference) {
		int hash = reference.indexOf('#');
		return (hash >= 0) ? reference.substring(0, hash) : reference;
	}

	public static String fragment(String reference) {
		int hash = reference.indexOf('#');
		return (hash >= 0) ? reference.substring(hash + 1) : "";
	}

	// Returns null for a fragment with a stray percent sign.
	public static @Nullable String decode(String fragment) {
		try {
			return URLDecoder.decode(fragment.replace("+", "%2B"), StandardCharsets.UTF_8);
		}
		catch (IllegalArgumentException ex) {
			return null;
		}
	}

	// Returns null for anything but a pointer, such as the name of an anchor.
	public static @Nullable List<String> segments(@Nullable String pointer) {
		if (pointer == null || !(pointer.isEmpty() || pointer.startsWith("/"))) {
			return null;
		}
		return Stream.of(pointer.split("/", -1))
			.skip(1)
			.map((segment) -> segment.replace("~1", "/").replace("~0", "~"))
			.toList();
	}

	static String escape(String segment) {
		return segment.replace("~", "~0").replace("/", "~1");
	}

	public static String encode(String segment) {
		return URLEncoder.encode(escape(segment), StandardCharsets.UTF_8).replace("+", "%20").replace("%7E", "~");
	}

}
