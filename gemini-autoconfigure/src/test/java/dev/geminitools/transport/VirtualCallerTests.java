package dev.geminitools.transport;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import okhttp3.Call;
import okhttp3.EventListener;
import okhttp3.OkHttpClient;
import okhttp3.mockwebserver.MockResponse;
import okhttp3.mockwebserver.MockWebServer;
import okhttp3.mockwebserver.internal.duplex.DuplexResponseBody;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.springframework.core.task.VirtualThreadTaskExecutor;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * Calls on the application's virtual threads leave their carriers free.
 */
@EnabledForJreRange(minVersion = 21)
class VirtualCallerTests {

	private static final int CALLS = 300;

	// The headers go out, and the stream stays open.
	private static final DuplexResponseBody NEVER = (request, stream) -> {
	};

	@Test
	void callsThatWaitForTheirBodyOnHttp2PinNothing() throws Exception {
		Executor virtual = new VirtualThreadTaskExecutor();
		List<Call> calls = new CopyOnWriteArrayList<>();
		OkHttpClient.Builder http = Wire.trusting(new OkHttpClient.Builder()).eventListener(new EventListener() {

			@Override
			public void responseHeadersEnd(Call call, okhttp3.Response response) {
				calls.add(call);
			}

		});
		try (MockWebServer server = Wire.HTTP_2.start()) {
			server.enqueue(AbstractWireTests.answer(Delivery.CALL, "ok"));
			Client client = GeminiClients.build(
					Client.builder()
						.vertexAI(false)
						.apiKey(Applications.API_KEY)
						.httpOptions(HttpOptions.builder().baseUrl(Wire.HTTP_2.address(server.getPort())).build()),
					http);
			GeminiChatModel model = AbstractWireTests.model(client).retryPolicy(AbstractWireTests.NO_RETRIES).build();
			assertThat(model.call("Go")).isEqualTo("ok");
			calls.clear();
			try {
				for (int i = 0; i < CALLS; i++) {
					server.enqueue(new MockResponse().setBody(NEVER));
					virtual.execute(new FutureTask<>(() -> model.call("Go")));
				}
				// Pinned callers would keep the later ones from starting.
				await().atMost(Delivery.PATIENCE).until(() -> calls.size() == CALLS);
				FutureTask<Boolean> other = new FutureTask<>(() -> true);
				virtual.execute(other);
				assertThat(other).succeedsWithin(Delivery.PATIENCE);
			}
			finally {
				calls.forEach(Call::cancel);
			}
		}
	}

}
