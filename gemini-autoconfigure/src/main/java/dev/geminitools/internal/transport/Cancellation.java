package dev.geminitools.internal.transport;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

import org.jspecify.annotations.Nullable;

/**
 * Ends a request's blocking work from another thread.
 */
public final class Cancellation {

	private final CountDownLatch cancelled = new CountDownLatch(1);

	private final Consumer<RuntimeException> onAbort;

	private volatile @Nullable Runnable release;

	public Cancellation(Consumer<RuntimeException> onAbort) {
		this.onAbort = onAbort;
	}

	// For call(), which only an interrupt or the timeout ends.
	public static Cancellation never() {
		return new Cancellation((reason) -> {
		});
	}

	public void cancel() {
		this.cancelled.countDown();
		Runnable release = this.release;
		if (release != null) {
			release.run();
		}
	}

	public boolean isCancelled() {
		return this.cancelled.getCount() == 0;
	}

	// Tells the subscriber first, because the reading thread may stay blocked.
	void abort(RuntimeException reason) {
		try {
			this.onAbort.accept(reason);
		}
		finally {
			cancel();
		}
	}

	void onCancel(Runnable release) {
		this.release = release;
		if (isCancelled()) {
			release.run();
		}
	}

	// False when cancelled before the time is up.
	boolean sleep(Duration time) throws InterruptedException {
		return !this.cancelled.await(time.toNanos(), TimeUnit.NANOSECONDS);
	}

}
