package dev.geminitools.internal.history;

import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.error.GeminiRequestException;

/**
 * Refuses a request that is larger than its backend takes, before it is uploaded.
 */
final class RequestSize {

	private static final int DEVELOPER_API_BYTES = 100 << 20;

	private static final int VERTEX_AI_BYTES = 500 << 20;

	private RequestSize() {
	}

	static void require(long bytes, GeminiBackend backend) {
		int limit = (backend != GeminiBackend.VERTEX_AI) ? DEVELOPER_API_BYTES : VERTEX_AI_BYTES;
		if (bytes > limit) {
			throw new GeminiRequestException("The request would have at least " + bytes + " bytes, and "
					+ backend.displayName() + " takes " + limit + ". Media grow by a third as base64. "
					+ "Send fewer messages, or give large media as " + storageOf(backend) + ".");
		}
	}

	static String storageOf(GeminiBackend backend) {
		return (backend != GeminiBackend.VERTEX_AI) ? "an address from the Files API" : "a gs:// address";
	}

}
