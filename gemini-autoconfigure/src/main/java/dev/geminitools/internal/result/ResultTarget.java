package dev.geminitools.internal.result;

/**
 * Where a result goes.
 *
 * @param takesMedia {@code false} for a result that can only be text, such as one that
 * returns directly
 * @param maxCharacters the size that its text may have
 */
public record ResultTarget(boolean takesMedia, int maxCharacters) {

	public static final int DEFAULT_MAX_CHARACTERS = 4_000_000;

	// For code that calls a callback itself, or that wraps it.
	public static final ResultTarget TEXT = new ResultTarget(false, DEFAULT_MAX_CHARACTERS);

	private static final int SHOWN_CHARACTERS = 500;

	ToolOutput bound(ToolOutput output) {
		String text = output.text();
		return (text.length() > this.maxCharacters) ? tooLarge(String.valueOf(text.length()), text) : output;
	}

	// For a text that was not written to its end.
	ToolOutput exceededBy(CharSequence start) {
		return tooLarge("more than " + this.maxCharacters, start);
	}

	private ToolOutput tooLarge(String size, CharSequence text) {
		int end = Math.min(text.length(), Math.min(SHOWN_CHARACTERS, this.maxCharacters));
		boolean splitsPair = end > 0 && Character.isHighSurrogate(text.charAt(end - 1));
		return ToolOutput.error("The tool ran, but its result is too large: it has " + size
				+ " characters, and the limit is " + this.maxCharacters + ". Ask for less. It starts: "
				+ text.subSequence(0, splitsPair ? end - 1 : end));
	}

}
