package dev.geminitools.internal.transport;

import java.io.IOException;
import java.util.List;

import okhttp3.MediaType;
import okhttp3.RequestBody;
import okio.Buffer;
import okio.BufferedSink;

/**
 * A JSON body that is written straight from its pieces.
 */
final class PiecedBody extends RequestBody {

	private static final MediaType JSON = MediaType.get("application/json; charset=utf-8");

	// Okio copies all that it is given before it sends any, and pools only 64 KB.
	private static final int SLICE = 56 * 1024;

	private final List<byte[]> pieces;

	private final long length;

	private boolean challenged;

	PiecedBody(List<byte[]> pieces) {
		long length = 0;
		for (byte[] piece : pieces) {
			length += piece.length;
		}
		this.pieces = pieces;
		this.length = length;
	}

	@Override
	public MediaType contentType() {
		return JSON;
	}

	@Override
	public long contentLength() {
		return this.length;
	}

	// Keeps OkHttp from retrying by itself, but lets it answer a challenge.
	@Override
	public boolean isOneShot() {
		return !this.challenged;
	}

	void setChallenged(boolean challenged) {
		this.challenged = challenged;
	}

	// Small pieces gather first: a trickle wakes the receiver for every segment.
	@Override
	public void writeTo(BufferedSink sink) throws IOException {
		Buffer gathered = sink.getBuffer();
		for (byte[] piece : this.pieces) {
			for (int start = 0; start < piece.length; start += SLICE) {
				gathered.write(piece, start, Math.min(SLICE, piece.length - start));
				if (gathered.size() >= SLICE) {
					sink.emitCompleteSegments();
				}
			}
		}
	}

}
