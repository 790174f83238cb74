package dev.geminitools.internal.history;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BinaryNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.support.Utf8;

/**
 * One content of an HTTP request, already written as JSON.
 *
 * @param role its role
 * @param parts its parts with commas between them, as consecutive pieces of UTF-8
 * @param calls whether a part is a function call
 * @param serverSide whether a part is one of a built-in tool
 */
record Content(String role, List<byte[]> parts, boolean calls, boolean serverSide) {

	static final byte[] COMMA = utf8(",");

	private static final String BEFORE_TEXT = "{\"text\":\"";

	private static final String AFTER_TEXT = "\"}";

	private static final int BEFORE_DATA = "{\"inlineData\":{\"data\":\"".length();

	static Content of(String role, List<? extends JsonNode> parts) {
		boolean calls = false;
		boolean serverSide = false;
		for (JsonNode part : parts) {
			calls |= Parts.isCall(part);
			serverSide |= Parts.isServerSide(part);
		}
		return new Content(role, write(parts), calls, serverSide);
	}

	// Half the contents of a long history are one text, so they get no JSON tree.
	static Content text(String role, String text) {
		byte[] plain = (BEFORE_TEXT + text + AFTER_TEXT).getBytes(StandardCharsets.UTF_8);
		byte[] part = needsEscapes(plain) ? utf8(BEFORE_TEXT + escaped(text) + AFTER_TEXT) : plain;
		return new Content(role, List.of(part), false, false);
	}

	// It scans bytes, because String.charAt is several times slower once the JVM has seen
	// any text that is not Latin-1. A question mark may be what getBytes made of a lone
	// surrogate.
	private static boolean needsEscapes(byte[] part) {
		for (int i = BEFORE_TEXT.length(); i < part.length - AFTER_TEXT.length(); i++) {
			int next = part[i] & 0xFF;
			if (next < ' ' || next == '"' || next == '\\' || next == '?') {
				return true;
			}
		}
		return false;
	}

	private static String escaped(String text) {
		StringBuilder escaped = new StringBuilder(text.length() + text.length() / 8);
		JsonStringEncoder.getInstance().quoteAsString(text, escaped);
		return escaped.toString();
	}

	static List<byte[]> write(List<? extends JsonNode> parts) {
		List<byte[]> pieces = new ArrayList<>();
		for (JsonNode part : parts) {
			if (!pieces.isEmpty()) {
				pieces.add(COMMA);
			}
			if (part.path("inlineData").path("data") instanceof BinaryNode data) {
				writeMedia((ObjectNode) part, data.binaryValue(), pieces);
			}
			else {
				pieces.add(Json.bytes(part));
			}
		}
		return List.copyOf(pieces);
	}

	// The base64 is a piece of its own, so that it is never copied. Attachment.toPart
	// puts the data first, which BEFORE_DATA counts on.
	private static void writeMedia(ObjectNode part, byte[] data, List<byte[]> pieces) {
		ObjectNode empty = part.deepCopy();
		empty.withObjectProperty("inlineData").put("data", "");
		byte[] frame = Json.bytes(empty);
		pieces.add(Arrays.copyOf(frame, BEFORE_DATA));
		pieces.add(Base64.getEncoder().encode(data));
		pieces.add(Arrays.copyOfRange(frame, BEFORE_DATA, frame.length));
	}

	static byte[] utf8(String text) {
		return Utf8.of(text);
	}

	int size() {
		int size = 0;
		for (byte[] piece : this.parts) {
			size += piece.length;
		}
		return size;
	}

	boolean isModel() {
		return Parts.MODEL.equals(this.role);
	}

}
