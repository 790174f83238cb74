package dev.geminitools.transport;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import okhttp3.mockwebserver.Dispatcher;
import okhttp3.mockwebserver.MockResponse;
import okhttp3.mockwebserver.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.awaitility.Awaitility.await;

/**
 * Whatever stalls before Gemini has the request is a connection fault, and is retried.
 */
@ExtendWith(OutputCaptureExtension.class)
class StallTests extends AbstractWireTests {

	private final CountDownLatch over = new CountDownLatch(1);

	@AfterEach
	void release() {
		this.over.countDown();
	}

	@ParameterizedTest
	@EnumSource
	void deadHttp2ConnectionWithAFullSocketIsDroppedAndItsRequestsAreRetried(Delivery delivery, CapturedOutput output)
			throws Exception {
		assumeThat(this.wire).isEqualTo(Wire.HTTP_2);
		List<Socket> sockets = new CopyOnWriteArrayList<>();
		this.server.setDispatcher(new Dispatcher() {

			@Override
			public MockResponse dispatch(RecordedRequest request) {
				return answer(request.getPath().contains("alt=sse") ? Delivery.STREAM : Delivery.CALL, "ok");
			}

		});
		try (Relay relay = new Relay(this.server.getPort())) {
			this.http.pingInterval(Duration.ofSeconds(1)).addNetworkInterceptor((chain) -> {
				chain.connection().socket().setSendBufferSize(4096);
				sockets.add(chain.connection().socket());
				if (sockets.size() == 2) {
					relay.stopReadingOpenConnections();
				}
				return chain.proceed(chain.request());
			});
			ChatClient chat = ChatClient.create(model(relay.port()).build());
			assertThat(delivery.content(chat.prompt("Go"))).isEqualTo("ok");
			FutureTask<String> large = start(() -> delivery.content(chat.prompt("x".repeat(200_000))));
			await().until(() -> sockets.size() > 1);
			FutureTask<String> later = start(() -> delivery.content(chat.prompt("Go")));
			assertThat(large).succeedsWithin(Delivery.PATIENCE).isEqualTo("ok");
			assertThat(later).succeedsWithin(Delivery.PATIENCE).isEqualTo("ok");
			assertThat(sockets.get(0).isClosed()).isTrue();
			assertThat(output).contains("took no data for 1000 ms");
		}
	}

	@ParameterizedTest
	@EnumSource
	void serverThatHoldsAnUploadBackKeepsItsConnection(Delivery delivery) {
		assumeThat(this.wire).isEqualTo(Wire.HTTP_2);
		this.http.pingInterval(Duration.ofSeconds(1));
		// The server reads nothing for two and a half ping intervals, with its window
		// full.
		this.server.enqueue(answer(delivery, "ok").throttleBody(200_000, 2500, TimeUnit.MILLISECONDS));
		assertThat(delivery
			.content(ChatClient.create(model().retryPolicy(NO_RETRIES).build()).prompt("x".repeat(300_000))))
			.isEqualTo("ok");
		assertThat(this.server.getRequestCount()).isOne();
	}

	@ParameterizedTest
	@EnumSource
	void stalledHandshake(Delivery delivery) throws IOException {
		assumeThat(this.wire).isNotEqualTo(Wire.PLAIN);
		try (ServerSocket mute = mute()) {
			AtomicInteger attempts = countAttempts();
			this.http.connectTimeout(Duration.ofMillis(500));
			assertThatExceptionOfType(GeminiConnectionException.class)
				.isThrownBy(() -> ask(delivery, model(mute.getLocalPort())))
				.withMessageContaining("TLS handshake stalled");
			assertThat(attempts).hasValue(3);
		}
	}

	@ParameterizedTest
	@EnumSource
	void handshakeThatOutlastsAShortTimeout(Delivery delivery) throws IOException {
		assumeThat(this.wire).isEqualTo(Wire.HTTP_2);
		try (ServerSocket mute = mute()) {
			AtomicInteger attempts = countAttempts();
			assertThatExceptionOfType(GeminiConnectionException.class)
				.isThrownBy(() -> ask(delivery, model(mute.getLocalPort()).timeout(Duration.ofSeconds(1))))
				.withMessage("The connection to Gemini could not be made within 1000 ms.");
			assertThat(attempts).hasValue(3);
		}
	}

	@ParameterizedTest
	@EnumSource
	void proxyThatNeverOpensTheTunnel(Delivery delivery) throws IOException {
		assumeThat(this.wire).isEqualTo(Wire.TLS);
		try (ServerSocket mute = mute()) {
			AtomicInteger attempts = countAttempts();
			this.http.connectTimeout(Duration.ofMillis(100))
				.proxy(new Proxy(Proxy.Type.HTTP, mute.getLocalSocketAddress()));
			assertThatExceptionOfType(GeminiConnectionException.class).isThrownBy(() -> ask(delivery, model()))
				.withMessageContaining("could not be made");
			assertThat(attempts).hasValue(3);
		}
	}

	@ParameterizedTest
	@EnumSource
	void stalledDnsLookup(Delivery delivery) {
		assumeThat(this.wire).isEqualTo(Wire.PLAIN);
		AtomicInteger lookups = new AtomicInteger();
		this.http.connectTimeout(Duration.ofMillis(500)).dns((host) -> {
			if (lookups.incrementAndGet() == 1) {
				Uninterruptibles.awaitUninterruptibly(this.over);
			}
			return List.of(InetAddress.getByName(Wire.HOST));
		});
		this.server.enqueue(answer(delivery, "ok"));
		Client.Builder sdk = sdk(0)
			.httpOptions(HttpOptions.builder().baseUrl("http://localhost:" + this.server.getPort()).build());
		assertThat(ask(delivery, model(GeminiClients.build(sdk, this.http)))).isEqualTo("ok");
		assertThat(lookups).hasValue(2);
	}

	private AtomicInteger countAttempts() {
		AtomicInteger attempts = new AtomicInteger();
		this.http.addInterceptor((chain) -> {
			attempts.incrementAndGet();
			return chain.proceed(chain.request());
		});
		return attempts;
	}

	// The system accepts its connections, and nobody reads them.
	private static ServerSocket mute() throws IOException {
		return new ServerSocket(0, 50, InetAddress.getByName(Wire.HOST));
	}

	private static FutureTask<String> start(Callable<String> request) {
		FutureTask<String> task = new FutureTask<>(request);
		Thread thread = new Thread(task);
		thread.setDaemon(true);
		thread.start();
		return task;
	}

	@ParameterizedTest
	@EnumSource
	void anyThrowableOfAnInterceptorEndsTheRequest(Delivery delivery) {
		AtomicReference<Throwable> thrown = new AtomicReference<>();
		AtomicReference<String> place = new AtomicReference<>();
		Consumer<String> trap = (here) -> {
			if (here.equals(place.get())) {
				Faults.<RuntimeException>sneak(thrown.get());
			}
		};
		this.http.addInterceptor((chain) -> {
			trap.accept("application");
			return chain.proceed(chain.request());
		}).addNetworkInterceptor((chain) -> {
			trap.accept("network");
			return chain.proceed(chain.request());
		}).eventListener(new okhttp3.EventListener() {

			@Override
			public void requestHeadersStart(okhttp3.Call call) {
				trap.accept("listener");
			}

		});
		GeminiChatModelBuilder model = model();
		for (String here : List.of("application", "network", "listener")) {
			for (Throwable failure : Faults.ofEachKind()) {
				place.set(here);
				thrown.set(failure);
				assertThatExceptionOfType(GeminiRequestException.class).isThrownBy(() -> ask(delivery, model))
					.withMessageContaining(failure.toString());
			}
		}
	}

}
