package dev.geminitools.internal.transport;

import java.io.EOFException;
import java.io.IOException;

import okio.Buffer;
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

	private static final ByteString DATA = ByteString.encodeUtf8("data:");

	private static final int MAX_PAGE_LENGTH = 64 * 1024;

	private final BufferedSource source;

	private final StringBuilder page = new StringBuilder();

	private boolean hadEvent;

	private boolean afterCarriageReturn;

	ServerSentEvents(BufferedSource source) {
		this.source = source;
	}

	// Null at the end of the stream.
	@Nullable ReplyText next() throws IOException {
		Buffer data = new Buffer();
		String type = "";
		for (Buffer bytes = readLine(); bytes != null; bytes = readLine()) {
			// Data can be a whole image, so it stays bytes.
			if (bytes.rangeEquals(0, DATA)) {
				this.hadEvent = true;
				bytes.skip(DATA.size());
				data.write(bytes, bytes.size());
				data.writeByte('\n');
				continue;
			}
			String line = bytes.readUtf8();
			if (line.isEmpty()) {
				ReplyText chunk = chunk(type, data);
				if (chunk != null) {
					return chunk;
				}
				type = "";
			}
			else if (line.equals("data")) {
				this.hadEvent = true;
				data.writeByte('\n');
			}
			else if (isField(line, "event")) {
				type = line.substring(line.indexOf(':') + 1).strip();
			}
			else if ((this.hadEvent || this.page.isEmpty()) && opensJson(line)) {
				String json = readJson(line);
				if (json.contains("\"error\"") || data.exhausted()) {
					this.hadEvent = true;
					return ReplyText.of(json);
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
	private @Nullable ReplyText last(@Nullable ReplyText chunk) throws EOFException {
		if (chunk != null && chunk.json() == null) {
			throw cutShort();
		}
		return (this.hadEvent || this.page.isEmpty()) ? chunk : ReplyText.of(this.page.toString());
	}

	private static boolean isField(String line, String name) {
		return line.startsWith(name) && (line.length() == name.length() || line.charAt(name.length()) == ':');
	}

	// Null for a heartbeat, or for the word with which some gateways close a stream.
	private static @Nullable ReplyText chunk(String type, Buffer data) {
		if (data.size() >= ReplyText.LARGE_BYTES && !"error".equals(type)) {
			return ReplyText.ofLarge(data);
		}
		String text = data.readUtf8().strip();
		if ("error".equals(type)) {
			JsonNode json = Json.tryRead(text);
			return ReplyText.of((json != null && json.hasNonNull("error")) ? text
					: Json.write(Json.object("error", (json != null) ? json : StringNode.valueOf(text))));
		}
		boolean otherType = !type.isEmpty() && !"message".equals(type) && !opensJson(text);
		return (text.isEmpty() || "[DONE]".equals(text) || otherType) ? null : ReplyText.of(text);
	}

	private static boolean opensJson(String line) {
		String text = line.strip();
		return text.startsWith("{") || "[".equals(text) || text.startsWith("[{");
	}

	// Reads to the line that closes what the first one opens.
	private String readJson(String first) throws IOException {
		StringBuilder json = new StringBuilder();
		int depth = 0;
		for (String line = first; line != null; line = readText()) {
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

	private @Nullable String readText() throws IOException {
		Buffer line = readLine();
		return (line != null) ? line.readUtf8() : null;
	}

	// A line ends with CR, LF or both. Looking ahead for the LF could hold back a chunk.
	private @Nullable Buffer readLine() throws IOException {
		if (this.afterCarriageReturn && this.source.request(1) && this.source.getBuffer().getByte(0) == '\n') {
			this.source.skip(1);
		}
		if (this.source.rangeEquals(0, BYTE_ORDER_MARK)) {
			this.source.skip(BYTE_ORDER_MARK.size());
		}
		long end = this.source.indexOfElement(LINE_ENDS);
		Buffer line = new Buffer();
		if (end < 0) {
			return (this.source.readAll(line) > 0) ? line : null;
		}
		this.source.readFully(line, end);
		this.afterCarriageReturn = this.source.readByte() == '\r';
		return line;
	}

}
