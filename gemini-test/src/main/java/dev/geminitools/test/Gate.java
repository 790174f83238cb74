package dev.geminitools.test;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Holds each chunk of a stream after the first until the test releases it. Streams that
 * share a gate share its releases: after two, each may send three chunks.
 *
 * @since 0.1.0
 * @see Reply#withGate(Gate)
 */
public final class Gate {

	private final Map<Integer, CompletableFuture<Boolean>> releases = new HashMap<>();

	private int released;

	private boolean open;

	/**
	 * Let one more chunk through, now or when the stream gets to it.
	 */
	public synchronized void release() {
		this.released++;
		passage(this.released).complete(true);
	}

	/**
	 * Let all remaining chunks through.
	 */
	public synchronized void open() {
		this.open = true;
		this.releases.values().forEach((release) -> release.complete(true));
	}

	synchronized CompletableFuture<Boolean> passage(int chunk) {
		return this.open ? CompletableFuture.completedFuture(true)
				: this.releases.computeIfAbsent(chunk, (key) -> new CompletableFuture<>());
	}

}
