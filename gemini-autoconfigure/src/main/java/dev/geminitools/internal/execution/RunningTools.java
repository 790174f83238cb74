package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

import com.google.common.base.Throwables;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.transport.Workers;

/**
 * Lets the tools of a round finish together when the application context closes. From
 * then on no round starts its tools. Those that are still running when Spring stops
 * waiting are interrupted, and their requests fail.
 */
public final class RunningTools implements SmartLifecycle, DisposableBean {

	// After the web server and the task executors, whose work may yet call tools, and
	// before the clients that tools use.
	private static final int PHASE = ExecutorConfigurationSupport.DEFAULT_PHASE - 1024;

	// A plain manager does not say that it has given up on the rest of a round's calls.
	private static final long NEXT_CALL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

	private final List<Thread> threads = new ArrayList<>();

	private long nextCallDue = System.nanoTime();

	private volatile boolean started;

	private volatile boolean draining;

	private volatile boolean closed;

	// The work is a whole round's tools, or one of them if a plain manager has the round.
	<T> T run(boolean startsRound, BooleanSupplier roundGoesOn, Supplier<T> work) {
		synchronized (this) {
			if (this.closed || (startsRound && this.draining && !this.threads.contains(Thread.currentThread()))) {
				throw shuttingDown();
			}
			this.threads.add(Thread.currentThread());
		}
		try {
			return work.get();
		}
		finally {
			leave(roundGoesOn.getAsBoolean());
		}
	}

	private synchronized void leave(boolean roundGoesOn) {
		this.threads.remove(Thread.currentThread());
		if (roundGoesOn) {
			this.nextCallDue = System.nanoTime() + NEXT_CALL_NANOS;
		}
		notifyAll();
	}

	boolean isClosed() {
		return this.closed;
	}

	static GeminiRequestException shuttingDown() {
		return new ShuttingDownException();
	}

	static boolean isRefusal(Throwable failure) {
		return Throwables.getCausalChain(failure).stream().anyMatch(ShuttingDownException.class::isInstance);
	}

	@Override
	public void start() {
		this.started = true;
		this.draining = false;
		this.closed = false;
	}

	@Override
	public void stop(Runnable callback) {
		this.draining = true;
		Workers.growingPool("gemini-shutdown-").execute(() -> {
			awaitRounds();
			this.started = false;
			callback.run();
		});
	}

	private synchronized void awaitRounds() {
		try {
			while (this.draining && !this.closed
					&& (!this.threads.isEmpty() || this.nextCallDue - System.nanoTime() > 0)) {
				TimeUnit.NANOSECONDS.timedWait(this, NEXT_CALL_NANOS);
			}
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
		}
		this.closed |= this.draining;
	}

	@Override
	public void stop() {
		destroy();
	}

	@Override
	public synchronized void destroy() {
		this.started = false;
		this.closed = true;
		this.threads.forEach(Thread::interrupt);
		notifyAll();
	}

	@Override
	public boolean isRunning() {
		return this.started;
	}

	@Override
	public boolean isPauseable() {
		return false;
	}

	@Override
	public int getPhase() {
		return PHASE;
	}

	private static final class ShuttingDownException extends GeminiRequestException {

		private static final long serialVersionUID = 1L;

		ShuttingDownException() {
			super("The application is shutting down, so no further tool was started");
		}

	}

}
