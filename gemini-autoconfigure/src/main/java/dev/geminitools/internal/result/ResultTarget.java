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

}
