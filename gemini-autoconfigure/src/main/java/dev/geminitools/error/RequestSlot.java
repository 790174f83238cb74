package dev.geminitools.error;

import java.io.Serializable;

import org.jspecify.annotations.Nullable;

/**
 * Holds an exception's {@link GeminiSentRequest}, which is lost in serialization.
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
