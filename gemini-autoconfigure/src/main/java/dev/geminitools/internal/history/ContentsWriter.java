package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;

/**
 * Lays contents out as the pieces of their JSON array.
 */
final class ContentsWriter {

	private static final byte[] FIRST = Content.utf8("[{\"parts\":[");

	private static final byte[] AFTER_USER = Content.utf8("],\"role\":\"user\"},{\"parts\":[");

	private static final byte[] AFTER_MODEL = Content.utf8("],\"role\":\"model\"},{\"parts\":[");

	private static final byte[] LAST_USER = Content.utf8("],\"role\":\"user\"}]");

	private static final byte[] LAST_MODEL = Content.utf8("],\"role\":\"model\"}]");

	private final List<byte[]> pieces;

	private boolean inModel;

	ContentsWriter(int contents) {
		this.pieces = new ArrayList<>(2 * contents + 1);
	}

	void add(Content content) {
		List<byte[]> parts = content.parts();
		if (parts.isEmpty()) {
			return;
		}
		if (this.inModel) {
			// A call must directly follow a user content, so model contents in a row
			// become one.
			this.pieces.add(content.isModel() ? Content.COMMA : AFTER_MODEL);
		}
		else {
			this.pieces.add(this.pieces.isEmpty() ? FIRST : AFTER_USER);
		}
		for (byte[] piece : parts) {
			this.pieces.add(piece);
		}
		this.inModel = content.isModel();
	}

	List<byte[]> finish() {
		this.pieces.add(this.inModel ? LAST_MODEL : LAST_USER);
		return this.pieces;
	}

}
