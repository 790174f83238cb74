package dev.geminitools.internal.transport;

import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

import com.google.genai.Client;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.wire.GeminiRequest;

/**
 * Makes single attempts, within the request's timeout. Every failure is typed.
 */
public sealed interface GeminiTransport permits OkHttpTransport, StubTransport {

	JsonNode call(GeminiRequest request);

	// Blocks until the stream ends or is cancelled.
	void stream(GeminiRequest request, Cancellation cancellation, Consumer<JsonNode> chunks);

	// The transport is chosen at the first request, since a test may put its stubs on the
	// client late.
	static Supplier<GeminiTransport> lazy(Client client, IntPredicate transientStatus) {
		SdkVersion.requireRecent();
		return SingletonSupplier.of(() -> of(client, transientStatus));
	}

	static GeminiTransport of(Client client, IntPredicate transientStatus) {
		if (!ClientCopier.connects(client)) {
			return new StubTransport(client, transientStatus);
		}
		return new OkHttpTransport((ManagedClients.httpOf(client) != null) ? client : ClientCopier.twinOf(client),
				transientStatus);
	}

}
