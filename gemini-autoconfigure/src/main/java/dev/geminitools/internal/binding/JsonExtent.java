package dev.geminitools.internal.binding;

/**
 * Finds where a JSON object, array or string ends, in text that may come in pieces. It
 * counts brackets, and does not say whether what is between them is JSON.
 */
public final class JsonExtent {

	private int depth;

	private boolean inString;

	private boolean escaped;

	// The index after the value's last character, or -1 if it goes on past this piece.
	public int endIn(String piece, int from) {
		for (int i = from; i < piece.length(); i++) {
			if (closes(piece.charAt(i)) && this.depth == 0) {
				return i + 1;
			}
		}
		return -1;
	}

	private boolean closes(char character) {
		if (this.inString) {
			this.inString = this.escaped || character != '"';
			this.escaped = !this.escaped && character == '\\';
			return !this.inString;
		}
		this.inString = character == '"';
		if (character == '{' || character == '[') {
			this.depth++;
		}
		boolean closing = character == '}' || character == ']';
		if (closing) {
			this.depth--;
		}
		return closing;
	}

}
