package dev.geminitools.internal.transport;

import java.io.EOFException;
import java.io.IOException;
import java.util.regex.Pattern;

import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

import dev.geminitools.internal.support.Json;

/**
 * Reads a streamed reply. Unlike the SDK's reader it keeps what is not an event, which is
 * how Gemini reports some errors and a proxy its pages.
 */
final class ServerSentEvents {

	private static final String DATA = "data:";

	private static final Pattern OTHER_FIELD = Pattern.compile("(event|id|retry)?:");

	private final BufferedSource source;

	ServerSentEvents(BufferedSource source) {
		this.source = source;
	}

	// Null at the end of the stream.
	@Nullable String next() throws IOException {
		StringBuilder data = new StringBuilder();
		StringBuilder bare = new StringBuilder();
		for (String line = this.source.readUtf8Line(); line != null; line = this.source.readUtf8Line()) {
			if (line.startsWith(DATA)) {
				data.append(line, DATA.length(), line.length()).append('\n');
			}
			else if (line.isEmpty() && !data.isEmpty()) {
				return data.toString();
			}
			else if (!line.isBlank() && !OTHER_FIELD.matcher(line).lookingAt()) {
				bare.append(line).append('\n');
				if ("}".equals(line) && bare.charAt(0) == '{') {
					return bare.toString();
				}
			}
		}
		if (!data.isEmpty() && Json.tryRead(data.toString()) == null) {
			throw new EOFException("The stream ended in the middle of a chunk");
		}
		String rest = (data.isEmpty() ? bare : data).toString();
		return rest.isEmpty() ? null : rest;
	}

}
