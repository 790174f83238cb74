package dev.geminitools.internal.approval;

import java.util.concurrent.atomic.AtomicReference;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * One request's sole right to run a paused turn. It is used up when a tool starts, and
 * given back if the request fails before that.
 */
public final class Approval {

	private static final Log logger = LogFactory.getLog(Approval.class);

	private final AtomicReference<State> state = new AtomicReference<>(State.HELD);

	private final Runnable onUse;

	private final Runnable onReturn;

	Approval(Runnable onUse, Runnable onReturn) {
		this.onUse = onUse;
		this.onReturn = onReturn;
	}

	// False if the approval has been given back, as when a stream is cancelled at this
	// very moment.
	public boolean use() {
		settle(State.USED, this.onUse);
		return this.state.get() == State.USED;
	}

	public void giveBack() {
		settle(State.RETURNED, this.onReturn);
	}

	// If the repository fails here, the turn stays marked as resumed, which is the safe
	// side.
	private void settle(State outcome, Runnable update) {
		if (this.state.compareAndSet(State.HELD, outcome)) {
			// A connection pool refuses an interrupted thread.
			boolean interrupted = Thread.interrupted();
			try {
				update.run();
			}
			catch (RuntimeException ex) {
				logger.warn("The repository of approvals could not be updated, so the turn counts as resumed", ex);
			}
			finally {
				if (interrupted) {
					Thread.currentThread().interrupt();
				}
			}
		}
	}

	private enum State {

		HELD, USED, RETURNED

	}

}
