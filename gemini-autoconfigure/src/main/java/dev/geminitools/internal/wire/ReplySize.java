package dev.geminitools.internal.wire;

import org.springframework.util.unit.DataSize;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.internal.support.Json;

/**
 * The limits that end a reply before it fills the heap. An instance counts the chunks of
 * one answer, over all its hops.
 */
public final class ReplySize {

	private static final DataSize LIMIT = DataSize
		.ofMegabytes(Math.min(128, DataSize.ofBytes(Runtime.getRuntime().maxMemory() / 4).toMegabytes()));

	// Each layer above joins a stream's text anew, so it costs many times its size.
	private static final long TEXT_LIMIT = LIMIT.toBytes() / 16;

	private static final int LENGTH_OF_OTHER_PART = 256;

	private final boolean streamed;

	private long bytes;

	private long text;

	ReplySize(boolean streamed) {
		this.streamed = streamed;
	}

	public static void check(long bytes) {
		if (bytes > LIMIT.toBytes()) {
			throw new GeminiReplyException("The reply is larger than the limit of " + LIMIT.toMegabytes()
					+ " MB (128 MB, or a quarter of the heap if that is less), so it was dropped.");
		}
	}

	void add(JsonNode chunk) {
		for (JsonNode candidate : chunk.path("candidates")) {
			this.bytes += leastBytes(candidate);
			for (JsonNode part : candidate.path("content").path("parts")) {
				this.text += part.has("text") ? Json.string(part, "text").length() : LENGTH_OF_OTHER_PART;
			}
		}
		check(this.bytes);
		if (this.streamed && this.text > TEXT_LIMIT) {
			throw new GeminiReplyException(
					"The stream's text is larger than the limit of " + TEXT_LIMIT + " characters, so it was ended.");
		}
	}

	private static long leastBytes(JsonNode value) {
		long bytes = 2L + value.stringValue("").length();
		for (JsonNode member : value) {
			bytes += leastBytes(member);
		}
		return bytes;
	}

}
