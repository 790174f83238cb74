package dev.geminitools.internal.result;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.content.Media;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationContext;

/**
 * One result while it is written: its text up to the limit, its media, and the first of
 * its deferred values to fail.
 */
final class ResultWriting extends Writer {

	// No HTTP request to Gemini holds more.
	private static final int MAX_MEDIA_BYTES = 100_000_000;

	private final Returned returned;

	private final ResultTarget target;

	private final StringBuilder text = new StringBuilder();

	private final List<Media> media = new ArrayList<>();

	private long mediaBytes;

	// Base64 that InlinedMedia takes out again does not count towards the limit.
	private long recoverableCharacters;

	private @Nullable ToolOutput tooLarge;

	private @Nullable RuntimeException failure;

	ResultWriting(Returned returned, ResultTarget target) {
		this.returned = returned;
		this.target = target;
	}

	static ResultWriting of(SerializationContext context) {
		return (ResultWriting) context.getAttribute(ResultWriting.class);
	}

	ToolOutput write(ObjectWriter writer, @Nullable Object value) {
		try {
			writer.withAttribute(ResultWriting.class, this).writeValue(this, value);
		}
		catch (RuntimeException | StackOverflowError | LinkageError | AssertionError ex) {
			if (this.failure == null && this.tooLarge == null) {
				throw this.returned.failure().apply(ToolFailures.unwritten(tool(), ex));
			}
		}
		if (this.failure != null) {
			throw this.failure;
		}
		return (this.tooLarge != null) ? this.tooLarge : new ToolOutput(this.text.toString(), this.media, false);
	}

	String tool() {
		return this.returned.tool();
	}

	// Writing goes on after a failure, so that later futures and streams are released.
	@Nullable Object await(Object deferred) {
		try {
			return DeferredValues.await(deferred, this.returned.failure());
		}
		catch (RuntimeException ex) {
			this.failure = ex;
			return null;
		}
	}

	boolean hasFailed() {
		return this.failure != null;
	}

	// Returns what stands for the medium in the text.
	Object take(Media medium) {
		int size = (medium.getData() instanceof byte[] bytes) ? bytes.length : 0;
		this.mediaBytes += size;
		requireRoomFor(0);
		if (!this.target.takesMedia()) {
			if (InlinedMedia.offer(medium)) {
				this.recoverableCharacters += (size + 2L) / 3 * 4;
			}
			return InlinedMedia.formOf(medium);
		}
		this.media.add(medium);
		return ToolOutput.noteOn(medium);
	}

	byte[] readMedium(InputStream content) throws IOException {
		byte[] bytes = content.readNBytes((int) (MAX_MEDIA_BYTES - this.mediaBytes) + 1);
		requireRoomFor(bytes.length);
		return bytes;
	}

	private void requireRoomFor(int bytes) {
		if (this.mediaBytes + bytes > MAX_MEDIA_BYTES) {
			throw stop(ToolOutput.error("The tool ran, but its media are too large: they have more than "
					+ MAX_MEDIA_BYTES + " bytes, which is the size limit. Ask for less."));
		}
	}

	@Override
	public void write(char[] characters, int offset, int length) {
		long room = this.target.maxCharacters() + this.recoverableCharacters - this.text.length();
		this.text.append(characters, offset, (int) Math.min(length, room));
		if (length > room) {
			throw stop(this.target.exceededBy(this.text));
		}
	}

	private RuntimeException stop(ToolOutput output) {
		this.tooLarge = Objects.requireNonNullElse(this.tooLarge, output);
		return new IllegalStateException("The result is too large");
	}

	@Override
	public void flush() {
	}

	@Override
	public void close() {
	}

}
