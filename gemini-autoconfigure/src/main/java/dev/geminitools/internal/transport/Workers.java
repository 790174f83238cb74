package dev.geminitools.internal.transport;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

import com.google.common.base.Throwables;
import org.springframework.core.task.VirtualThreadTaskExecutor;

/**
 * The starter's threads. They end when they are idle, so nothing has to close them.
 */
public final class Workers {

	private static final int IDLE_SECONDS = 10;

	static final Executor PLATFORM = growingPool("gemini-http-");

	static final Executor LIGHTEST = lightest("gemini-http-");

	// The timer is for short checks only, since all of them share its one thread.
	static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1, daemons("gemini-watchdog-"));

	static {
		TIMER.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
		TIMER.allowCoreThreadTimeOut(true);
		TIMER.setRemoveOnCancelPolicy(true);
	}

	private Workers() {
	}

	// An executor that never queues: virtual threads where they do not pin, and otherwise
	// a growing pool. Before Java 24, waiting in OkHttp's HTTP/2 pins a virtual thread to
	// its carrier.
	public static Executor lightest(String prefix) {
		try {
			return (Runtime.version().feature() >= 24) ? new VirtualThreadTaskExecutor(prefix) : growingPool(prefix);
		}
		catch (UnsupportedOperationException ex) {
			// A shaded jar can lose Spring's classes for newer JDKs.
			return growingPool(prefix);
		}
	}

	// A pool without a bound, which would queue requests behind each other. A task has
	// its submitter's context class loader, as on a new virtual thread.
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

	// What a task threw, to be thrown on the thread that waited for it.
	static <X extends Exception> X failureOf(ExecutionException ex, Class<X> declared) {
		Throwable cause = Objects.requireNonNull(ex.getCause());
		Throwables.throwIfUnchecked(cause);
		if (declared.isInstance(cause)) {
			return declared.cast(cause);
		}
		throw new IllegalStateException(cause);
	}

	// A pooled thread outlives the caller that happened to start it, so it takes over
	// neither that caller's inheritable thread locals nor its class loader.
	private static ThreadFactory daemons(String prefix) {
		AtomicLong count = new AtomicLong();
		return (task) -> {
			Thread thread = withoutCallers(() -> new Thread(null, task, prefix + count.incrementAndGet(), 0, false));
			thread.setDaemon(true);
			thread.setContextClassLoader(Workers.class.getClassLoader());
			return thread;
		};
	}

	// Before Java 24, a new thread keeps the class loaders of all its creator's callers.
	@SuppressWarnings("removal")
	private static Thread withoutCallers(Supplier<Thread> thread) {
		return (Runtime.version().feature() >= 24) ? thread.get()
				: AccessController.doPrivileged((PrivilegedAction<Thread>) thread::get);
	}

}
