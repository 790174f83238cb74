package dev.geminitools.internal.execution;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

import org.jspecify.annotations.Nullable;

import dev.geminitools.internal.approval.PausedTurns;

/**
 * Uses up a paused turn's approval when the application has a manager run its calls, and
 * not {@code GeminiApprovals}. It acts once, however many tools start.
 */
final class ApprovalUse implements Runnable {

	private final PausedTurns turns;

	private final Lock lock = new ReentrantLock();

	private @Nullable String unusedId;

	ApprovalUse(PausedTurns turns, @Nullable String id) {
		this.turns = turns;
		this.unusedId = id;
	}

	@Override
	public void run() {
		this.lock.lock();
		try {
			if (this.unusedId != null) {
				this.turns.take(this.unusedId, this.turns.require(this.unusedId)).use();
				this.unusedId = null;
			}
		}
		finally {
			this.lock.unlock();
		}
	}

}
