package dev.geminitools.internal.transport;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

import org.springframework.core.task.VirtualThreadTaskExecutor;

/**
 * The starter's threads. They end when they are idle, so nothing has to close them.
 */
public final class Workers {

	static final int IDLE_SECONDS = 10;

	static final Executor PLATFORM = growingPool("gemini-http-");

	static final Executor LIGHTEST = lightest("gemini-http-");

	private Workers() {
	}

	/**
	 * Returns an executor that never queues: virtual threads where they do not pin, and
	 * otherwise a {@link #growingPool growing pool}. Before Java 24, waiting in OkHttp's
	 * HTTP/2 pins a virtual thread to its carrier.
	 */
	public static Executor lightest(String prefix) {
		try {
			return (Runtime.version().feature() >= 24) ? new VirtualThreadTaskExecutor(prefix) : growingPool(prefix);
		}
		catch (UnsupportedOperationException ex) {
			// A shaded jar can lose Spring's classes for newer JDKs.
			return growingPool(prefix);
		}
	}

	/**
	 * Returns a pool without a bound, which would queue requests behind each other. A
	 * task has its submitter's context class loader, as on a new virtual thread.
	 */
	public static Executor growingPool(String prefix) {
		Executor pool = new ThreadPoolExecutor(0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS,
				new SynchronousQueue<>(), daemons(prefix));
		return (task) -> {
			ClassLoader submitters = Thread.currentThread().getContextClassLoader();
			pool.execute(() -> {
				Thread.currentThread().setContextClassLoader(submitters);
				try {
					task.run();
				}
				finally {
					Thread.currentThread().setContextClassLoader(Workers.class.getClassLoader());
				}
			});
		};
	}

	// A pooled thread outlives the caller that happened to start it, so it takes over
	// neither that caller's inheritable thread locals nor its class loader.
	static ThreadFactory daemons(String prefix) {
		AtomicLong count = new AtomicLong();
		return (task) -> {
			Thread thread = new Thread(null, task, prefix + count.incrementAndGet(), 0, false);
			thread.setDaemon(true);
			thread.setContextClassLoader(Workers.class.getClassLoader());
			return thread;
		};
	}

}
