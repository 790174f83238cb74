package dev.geminitools.internal.support;

import org.jspecify.annotations.Nullable;

/**
 * Unwinds the manager when the request is cancelled or interrupted. It is no
 * {@code ToolExecutionException}, which the manager would hand to the model.
 */
public final class TurnStoppedException extends RuntimeException {

	public TurnStoppedException(@Nullable Throwable cause) {
		super("The turn was stopped", cause);
	}

	public static TurnStoppedException afterInterrupt(Throwable cause) {
		Thread.currentThread().interrupt();
		return new TurnStoppedException(cause);
	}

}
