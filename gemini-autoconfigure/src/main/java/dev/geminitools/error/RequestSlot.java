package dev.geminitools.error;

import java.io.Serializable;

import org.jspecify.annotations.Nullable;

/**
 * Where an exception keeps its request, which is empty after serialization.
 */
final class RequestSlot implements Serializable {

	private static final long serialVersionUID = 1L;

	private transient volatile @Nullable GeminiSentRequest request;

	@Nullable GeminiSentRequest get() {
		return this.request;
	}

	void set(@Nullable GeminiSentRequest request) {
		this.request = request;
	}

}
