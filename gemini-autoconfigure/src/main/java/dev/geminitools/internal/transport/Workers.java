package dev.geminitools.internal.transport;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * The transport's threads. They end when they are idle, so nothing has to close them.
 */
final class Workers {

	static final int IDLE_SECONDS = 10;

	static final ExecutorService PLATFORM = new ThreadPoolExecutor(0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS,
			new SynchronousQueue<>(), daemons("gemini-http-"));

	static final Executor LIGHTEST = lightest();

	private Workers() {
	}

	static ThreadFactory daemons(String prefix) {
		CustomizableThreadFactory threads = new CustomizableThreadFactory(prefix);
		threads.setDaemon(true);
		return threads;
	}

	// Before Java 24, waiting in OkHttp's HTTP/2 pins a virtual thread to its carrier.
	private static Executor lightest() {
		try {
			return (Runtime.version().feature() >= 24) ? new VirtualThreadTaskExecutor("gemini-http-") : PLATFORM;
		}
		catch (UnsupportedOperationException ex) {
			// A shaded jar can lose Spring's classes for newer JDKs.
			return PLATFORM;
		}
	}

	static Exception causeOf(ExecutionException ex) {
		if (ex.getCause() instanceof Error error) {
			throw error;
		}
		return (ex.getCause() instanceof Exception cause) ? cause : ex;
	}

}
