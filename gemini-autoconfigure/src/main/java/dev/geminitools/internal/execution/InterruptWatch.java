package dev.geminitools.internal.execution;

import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Restores an interrupt of the caller's thread that a tool has swallowed. It is a channel
 * because that is how the JDK lets one hear of an interrupt. A tool that uses a real
 * channel ends this watch, so its exception is searched as well.
 */
final class InterruptWatch extends AbstractInterruptibleChannel {

	private static final int MAX_CAUSES = 20;

	private InterruptWatch() {
	}

	static <T> T keepingInterrupt(Supplier<T> work) {
		InterruptWatch watch = new InterruptWatch();
		watch.begin();
		try {
			return work.get();
		}
		catch (RuntimeException ex) {
			if (tellsOfInterrupt(ex)) {
				Thread.currentThread().interrupt();
			}
			throw ex;
		}
		finally {
			watch.finish();
		}
	}

	// An interrupt beneath an ExecutionException or a CompletionException was another
	// thread's.
	private static boolean tellsOfInterrupt(Throwable failure) {
		return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
			.limit(MAX_CAUSES)
			.takeWhile((cause) -> !(cause instanceof ExecutionException || cause instanceof CompletionException))
			.anyMatch((cause) -> cause instanceof InterruptedException || cause instanceof ClosedByInterruptException);
	}

	private void finish() {
		try {
			end(true);
		}
		catch (AsynchronousCloseException ex) {
			Thread.currentThread().interrupt();
		}
	}

	@Override
	protected void implCloseChannel() {
	}

}
