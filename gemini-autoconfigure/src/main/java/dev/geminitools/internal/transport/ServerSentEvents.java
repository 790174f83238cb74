package dev.geminitools.internal.transport;

import java.io.EOFException;
import java.io.IOException;

import okio.BufferedSource;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

import dev.geminitools.internal.support.Json;

/**
 * Reads a stream by the server-sent events standard. Unlike a library's reader it also
 * gives JSON that is outside any event, which is how Gemini reports some errors, and the
 * text of a reply that has no event at all, such as a proxy's page.
 */
final class ServerSentEvents {

	private static final ByteString LINE_ENDS = ByteString.encodeUtf8("\r\n");

	private static final ByteString BYTE_ORDER_MARK = ByteString.decodeHex("efbbbf");

	private static final int MAX_PAGE_LENGTH = 64 * 1024;

	private final BufferedSource source;

	private final StringBuilder page = new StringBuilder();

	private boolean hadEvent;

	private boolean afterCarriageReturn;

	ServerSentEvents(BufferedSource source) {
		this.source = source;
	}

	// Null at the end of the stream.
	@Nullable String next() throws IOException {
		StringBuilder data = new StringBuilder();
		String type = "";
		for (String line = readLine(); line != null; line = readLine()) {
			if (line.isEmpty()) {
				String chunk = chunk(type, data);
				if (chunk != null) {
					return chunk;
				}
				data.setLength(0);
				type = "";
			}
			else if (isField(line, "data")) {
				this.hadEvent = true;
				data.append(line, Math.min("data:".length(), line.length()), line.length()).append('\n');
			}
			else if (isField(line, "event")) {
				type = line.substring(line.indexOf(':') + 1).strip();
			}
			else if ((this.hadEvent || this.page.isEmpty()) && opensJson(line)) {
				String json = readJson(line);
				if (json.contains("\"error\"") || data.isEmpty()) {
					this.hadEvent = true;
					return json;
				}
			}
			else if (!line.startsWith(":") && !isField(line, "id") && !isField(line, "retry") && !line.isBlank()
					&& this.page.length() < MAX_PAGE_LENGTH) {
				this.page.append(line).append('\n');
			}
		}
		return last(chunk(type, data));
	}

	// The standard drops an event that lacks its blank line. One that is whole is kept.
	private @Nullable String last(@Nullable String chunk) throws EOFException {
		if (chunk != null && Json.tryRead(chunk) == null) {
			throw cutShort();
		}
		return (this.hadEvent || this.page.isEmpty()) ? chunk : this.page.toString();
	}

	private static boolean isField(String line, String name) {
		return line.startsWith(name) && (line.length() == name.length() || line.charAt(name.length()) == ':');
	}

	// Null for a heartbeat, or for the word with which some gateways close a stream.
	private static @Nullable String chunk(String type, StringBuilder data) {
		String text = data.toString().strip();
		if ("error".equals(type)) {
			JsonNode json = Json.tryRead(text);
			return (json != null && json.hasNonNull("error")) ? text
					: Json.write(Json.object("error", (json != null) ? json : StringNode.valueOf(text)));
		}
		boolean otherType = !type.isEmpty() && !"message".equals(type) && !opensJson(text);
		return (text.isEmpty() || "[DONE]".equals(text) || otherType) ? null : text;
	}

	private static boolean opensJson(String line) {
		String text = line.strip();
		return text.startsWith("{") || "[".equals(text) || text.startsWith("[{");
	}

	// Reads to the line that closes what the first one opens.
	private String readJson(String first) throws IOException {
		StringBuilder json = new StringBuilder();
		int depth = 0;
		for (String line = first; line != null; line = readLine()) {
			json.append(line).append('\n');
			depth += depthChange(line);
			if (depth <= 0 || isField(line, "data")) {
				return json.toString();
			}
		}
		throw cutShort();
	}

	private static int depthChange(String line) {
		int change = 0;
		boolean inString = false;
		boolean escaped = false;
		for (int i = 0; i < line.length(); i++) {
			char character = line.charAt(i);
			inString ^= character == '"' && !escaped;
			escaped = character == '\\' && !escaped;
			if (!inString && (character == '{' || character == '[')) {
				change++;
			}
			else if (!inString && (character == '}' || character == ']')) {
				change--;
			}
		}
		return change;
	}

	private static EOFException cutShort() {
		return new EOFException("The stream ended in the middle of a chunk");
	}

	// A line ends with CR, LF or both. Looking ahead for the LF could hold back a chunk.
	private @Nullable String readLine() throws IOException {
		if (this.afterCarriageReturn && this.source.request(1) && this.source.getBuffer().getByte(0) == '\n') {
			this.source.skip(1);
		}
		if (this.source.rangeEquals(0, BYTE_ORDER_MARK)) {
			this.source.skip(BYTE_ORDER_MARK.size());
		}
		long end = this.source.indexOfElement(LINE_ENDS);
		if (end < 0) {
			return this.source.exhausted() ? null : this.source.readUtf8();
		}
		String line = this.source.readUtf8(end);
		this.afterCarriageReturn = this.source.readByte() == '\r';
		return line;
	}

}
