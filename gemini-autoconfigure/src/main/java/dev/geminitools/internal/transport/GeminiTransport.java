package dev.geminitools.internal.transport;

import java.util.function.Consumer;
import java.util.function.IntPredicate;

import com.google.genai.Client;
import okhttp3.OkHttpClient;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.wire.GeminiRequest;

/**
 * Makes single attempts, within the request's timeout. Every failure is typed.
 */
public sealed interface GeminiTransport permits OkHttpTransport, SdkTransport {

	JsonNode call(GeminiRequest request);

	// Blocks until the stream ends or is cancelled.
	void stream(GeminiRequest request, Cancellation cancellation, Consumer<JsonNode> chunks);

	static GeminiTransport of(Client client, IntPredicate transientStatus) {
		SdkVersion.requireRecent();
		OkHttpClient http = OwnClients.httpOf(client);
		return (http != null) ? new OkHttpTransport(client, http, transientStatus)
				: new SdkTransport(client, transientStatus);
	}

}
