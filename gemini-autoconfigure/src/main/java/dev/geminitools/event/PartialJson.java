package dev.geminitools.event;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.async.ByteArrayFeeder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Reads one JSON value as it arrives, each character once. A number, a literal or a name
 * shows when it is complete, and a string as it grows.
 */
final class PartialJson {

	private static final int UNICODE_ESCAPE_DIGITS = 4;

	private final JsonParser parser = Json.MAPPER.createNonBlockingByteArrayParser();

	private final ArrayNode root = Json.MAPPER.createArrayNode();

	private final Deque<JsonNode> open = new ArrayDeque<>(List.of(this.root));

	// The parser does not show a string before its end.
	private final StringBuilder openString = new StringBuilder();

	private int escapeStart = -1;

	private String halfCharacter = "";

	private @Nullable String name;

	private boolean ended;

	void add(String piece) {
		String text = this.halfCharacter + piece;
		String whole = withoutHalfCharacter(text);
		this.halfCharacter = text.substring(whole.length());
		whole.chars().forEach((character) -> follow((char) character));
		byte[] bytes = whole.getBytes(StandardCharsets.UTF_8);
		try {
			((ByteArrayFeeder) this.parser.nonBlockingInputFeeder()).feedInput(bytes, 0, bytes.length);
			while (!this.ended && this.parser.nextToken() != JsonToken.NOT_AVAILABLE) {
				read(this.parser.currentToken());
			}
		}
		catch (JacksonException | NumberFormatException ex) {
			// Broken JSON only ends the partial answers. The model's check of the answer
			// reports it.
			this.ended = true;
		}
	}

	private void follow(char character) {
		if (this.openString.isEmpty() && character != '"') {
			return;
		}
		int position = this.openString.length();
		this.openString.append(character);
		if (this.escapeStart >= 0) {
			boolean unicode = this.openString.charAt(this.escapeStart + 1) == 'u';
			this.escapeStart = (unicode && position <= this.escapeStart + UNICODE_ESCAPE_DIGITS) ? this.escapeStart
					: -1;
		}
		else if (character == '\\') {
			this.escapeStart = position;
		}
		else if (character == '"' && position > 0) {
			this.openString.setLength(0);
		}
	}

	private void read(JsonToken token) {
		if (token == JsonToken.PROPERTY_NAME) {
			this.name = this.parser.currentName();
			return;
		}
		if (token.isStructEnd()) {
			this.open.pop();
		}
		else {
			JsonNode value = valueOf(token);
			put(value);
			this.name = null;
			if (token.isStructStart()) {
				this.open.push(value);
			}
		}
		this.ended = this.open.size() == 1;
	}

	private JsonNode valueOf(JsonToken token) {
		if (token.isStructStart()) {
			return (token != JsonToken.START_ARRAY) ? Json.object() : Json.MAPPER.createArrayNode();
		}
		return (token != JsonToken.VALUE_STRING) ? Json.MAPPER.readTree(this.parser.getString())
				: Json.MAPPER.stringNode(this.parser.getString());
	}

	private void put(JsonNode value) {
		if (this.open.element() instanceof ArrayNode array) {
			array.add(value);
		}
		else if (this.name != null) {
			((ObjectNode) this.open.element()).set(this.name, value);
		}
	}

	// Whether the value is complete, or broken.
	boolean hasEnded() {
		return this.ended;
	}

	// A missing node while there is nothing to show.
	JsonNode snapshot() {
		JsonNode string = (this.ended || this.openString.isEmpty()) ? null : Json
			.tryRead(this.openString.substring(0, (this.escapeStart >= 0) ? this.escapeStart : this.openString.length())
					+ '"');
		if (string != null) {
			put(Json.MAPPER.stringNode(withoutHalfCharacter(string.stringValue())));
		}
		JsonNode snapshot = this.root.path(0).deepCopy();
		// The whole string will be added again. In an object it replaces the partial one,
		// but in an array it would follow it.
		if (string != null && this.open.element() instanceof ArrayNode array) {
			array.remove(array.size() - 1);
		}
		return snapshot;
	}

	private static String withoutHalfCharacter(String text) {
		boolean half = !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
		return half ? text.substring(0, text.length() - 1) : text;
	}

}
