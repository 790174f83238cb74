package dev.geminitools.internal.transport;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * The transport's threads. They end when they are idle, so nothing has to close them.
 */
public final class Workers {

	static final int IDLE_SECONDS = 10;

	static final Executor PLATFORM = growingPool("gemini-http-");

	static final Executor LIGHTEST = lightest();

	private Workers() {
	}

	// A bounded pool would queue requests behind each other.
	public static Executor growingPool(String prefix) {
		return new ThreadPoolExecutor(0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(),
				daemons(prefix));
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

}
