package dev.geminitools.internal.wire;

import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.internal.support.Json;

/**
 * The limits that end a reply before it fills the heap. An instance counts the chunks of
 * one answer, over all its hops.
 */
public final class ReplySize {

	private static final long HEAP = Runtime.getRuntime().maxMemory();

	private static final long MEGABYTE = 1024 * 1024;

	// Parsing a long string takes up to six times its size.
	public static final long MAX_BYTES = Math.min(128, HEAP / 10 / MEGABYTE) * MEGABYTE;

	// A parsed value takes some dozens of bytes, though it may be written in two.
	public static final long MAX_VALUES = HEAP / 512;

	// Text has a lower limit, because the starter and Spring AI join and copy it several
	// times.
	private static final long TEXT_LIMIT = Math.min(8 * MEGABYTE, HEAP / 64);

	private static final int LENGTH_OF_OTHER_PART = 256;

	private long bytes;

	private long text;

	private long values;

	ReplySize() {
	}

	public static void check(long bytes) {
		if (bytes > MAX_BYTES) {
			throw new GeminiReplyException("The reply is larger than the limit of " + MAX_BYTES / MEGABYTE
					+ " MB (128 MB, or a tenth of the heap if that is less), so it was dropped.");
		}
	}

	void add(JsonNode chunk) {
		for (JsonNode candidate : chunk.path("candidates")) {
			this.bytes += leastBytes(candidate);
			for (JsonNode part : candidate.path("content").path("parts")) {
				this.text += part.has("text") ? Json.string(part, "text").length() : LENGTH_OF_OTHER_PART;
				this.values += part.has("text") ? 0 : countValues(part);
			}
		}
		check(this.bytes);
		if (this.values > MAX_VALUES) {
			throw new GeminiReplyException(
					"The reply holds more than the limit of " + MAX_VALUES + " JSON values, so it was dropped.");
		}
		if (this.text > TEXT_LIMIT) {
			throw new GeminiReplyException(
					"The reply's text is larger than the limit of " + TEXT_LIMIT + " characters, so it was ended.");
		}
	}

	private static long countValues(JsonNode value) {
		return 1 + value.valueStream().mapToLong(ReplySize::countValues).sum();
	}

	private static long leastBytes(JsonNode value) {
		long bytes = 2L + value.stringValue("").length();
		for (JsonNode member : value) {
			bytes += leastBytes(member);
		}
		return bytes;
	}

}
