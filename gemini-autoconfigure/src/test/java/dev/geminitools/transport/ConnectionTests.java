package dev.geminitools.transport;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

import com.google.genai.Client;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.mockwebserver.Dispatcher;
import okhttp3.mockwebserver.MockResponse;
import okhttp3.mockwebserver.RecordedRequest;
import okhttp3.mockwebserver.SocketPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.task.VirtualThreadTaskExecutor;
import reactor.core.publisher.Flux;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.GeminiTimeoutException;
import dev.geminitools.internal.transport.ManagedClients;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assumptions.assumeThat;

class ConnectionTests extends AbstractWireTests {

	private static final MockResponse SILENCE = new MockResponse().setSocketPolicy(SocketPolicy.NO_RESPONSE);

	@ParameterizedTest
	@EnumSource
	void closedConnectionsAreReplacedWithoutARetry(Delivery delivery) throws Exception {
		CountDownLatch together = new CountDownLatch(4);
		this.server.setDispatcher(new Dispatcher() {

			@Override
			public MockResponse dispatch(RecordedRequest request) throws InterruptedException {
				together.countDown();
				together.await();
				return answer(request.getPath().contains("alt=sse") ? Delivery.STREAM : Delivery.CALL, "ok");
			}

		});
		try (Relay relay = new Relay(this.server.getPort())) {
			GeminiChatModelBuilder model = model(relay.port()).retryPolicy(NO_RETRIES);
			int parallel = (this.wire != Wire.HTTP_2) ? 4 : 1;
			IntStream.range(parallel, 4).forEach((unused) -> together.countDown());
			Flux.range(0, parallel).flatMap((number) -> model.build().stream("Go")).blockLast(Delivery.PATIENCE);
			relay.resetOpenConnectionsWhenUsed();
			assertThat(ask(delivery, model)).isEqualTo("ok");
			assertThat(relay.connections()).isEqualTo(parallel + 1);
			assertThat(this.server.getRequestCount()).isEqualTo(parallel + 1);
		}
	}

	@Test
	void closedConnectionThatTheSdksOtherRequestsOpenedIsReplacedToo() throws Exception {
		this.server.enqueue(body("{\"name\":\"cachedContents/a\"}"));
		this.server.enqueue(answer(Delivery.CALL, "ok"));
		try (Relay relay = new Relay(this.server.getPort())) {
			Client client = GeminiClients.build(sdk(relay.port()), this.http);
			client.caches.get("a", null);
			relay.resetOpenConnectionsWhenUsed();
			assertThat(ask(Delivery.CALL, model(client).retryPolicy(NO_RETRIES))).isEqualTo("ok");
		}
	}

	@Test
	void failureOnANewConnectionIsLeftToThePolicy() {
		this.server.enqueue(new MockResponse().setSocketPolicy(SocketPolicy.DISCONNECT_AFTER_REQUEST));
		assertThatExceptionOfType(GeminiConnectionException.class)
			.isThrownBy(() -> ask(Delivery.CALL, model().retryPolicy(NO_RETRIES)));
		assertThat(this.server.getRequestCount()).isOne();
	}

	@Test
	void farewellToAnIdleConnectionIsNoFailure() {
		assumeThat(this.wire).isNotEqualTo(Wire.HTTP_2);
		this.server.enqueue(answer(Delivery.CALL, "first"));
		this.server.enqueue(status(408).setHeader("Connection", "close"));
		this.server.enqueue(answer(Delivery.CALL, "second"));
		GeminiChatModel model = model().retryPolicy(NO_RETRIES).build();
		assertThat(List.of(model.call("Go"), model.call("Go"))).containsExactly("first", "second");
	}

	@Test
	void deadHttp2ConnectionIsFoundByPings() throws Exception {
		assumeThat(this.wire).isEqualTo(Wire.HTTP_2);
		assertThat(ManagedClients.httpOf(GeminiClients.build(sdk(this.server.getPort()))).pingIntervalMillis())
			.isEqualTo(15_000);
		this.http.pingInterval(Duration.ofSeconds(1));
		this.server.enqueue(answer(Delivery.CALL, "first"));
		this.server.enqueue(answer(Delivery.CALL, "second"));
		try (Relay relay = new Relay(this.server.getPort())) {
			GeminiChatModel model = model(relay.port()).timeout(Delivery.PATIENCE).build();
			assertThat(model.call("Go")).isEqualTo("first");
			relay.silenceOpenConnections();
			assertThat(model.call("Go")).isEqualTo("second");
			assertThat(relay.connections()).isGreaterThan(1);
		}
	}

	@Test
	void interruptEndsThatCallAndNoOther() throws Exception {
		interruptOneOfTwoCalls(Thread::new);
	}

	@Test
	@EnabledForJreRange(minVersion = 21)
	void interruptOfAVirtualThreadEndsThatCallAndNoOther() throws Exception {
		interruptOneOfTwoCalls(new VirtualThreadTaskExecutor().getVirtualThreadFactory());
	}

	private void interruptOneOfTwoCalls(ThreadFactory threads) throws Exception {
		CountDownLatch interrupted = new CountDownLatch(1);
		this.server.setDispatcher(new Dispatcher() {

			@Override
			public MockResponse dispatch(RecordedRequest request) throws InterruptedException {
				interrupted.await();
				return answer(Delivery.CALL, "ok");
			}

		});
		GeminiChatModel model = model().retryPolicy(NO_RETRIES).build();
		FutureTask<String> other = new FutureTask<>(() -> model.call("Go"));
		threads.newThread(other).start();
		received();
		FutureTask<Boolean> call = interruptible(model, "Go");
		Thread caller = threads.newThread(call);
		caller.start();
		received();
		caller.interrupt();
		assertThat(call).succeedsWithin(Delivery.PATIENCE).isEqualTo(true);
		interrupted.countDown();
		assertThat(other).succeedsWithin(Delivery.PATIENCE).isEqualTo("ok");
		assertThat(this.server.getRequestCount()).isEqualTo(2);
	}

	// Gives whether the thread is still marked as interrupted.
	private static FutureTask<Boolean> interruptible(GeminiChatModel model, String prompt) {
		return new FutureTask<>(() -> {
			assertThatExceptionOfType(GeminiRequestException.class).isThrownBy(() -> model.call(prompt))
				.withMessageContaining("interrupted");
			return Thread.currentThread().isInterrupted();
		});
	}

	@Test
	void interruptDuringAnUploadLeavesTheSharedConnectionWhole() throws Exception {
		assumeThat(this.wire).isEqualTo(Wire.HTTP_2);
		ThreadFactory threads = (Runtime.version().feature() >= 21)
				? new VirtualThreadTaskExecutor().getVirtualThreadFactory() : Thread::new;
		AtomicReference<Thread> caller = new AtomicReference<>();
		List<Thread> writers = new CopyOnWriteArrayList<>();
		this.http.eventListener(new okhttp3.EventListener() {

			@Override
			public void requestBodyStart(okhttp3.Call call) {
				writers.add(Thread.currentThread());
				Optional.ofNullable(caller.get()).ifPresent(Thread::interrupt);
			}

		});
		IntStream.range(0, 3).forEach((number) -> this.server.enqueue(answer(Delivery.CALL, "ok")));
		GeminiChatModel model = model().retryPolicy(NO_RETRIES).build();
		model.call("Go");
		FutureTask<Boolean> call = interruptible(model, "x".repeat(4_000_000));
		caller.set(threads.newThread(call));
		caller.get().start();
		assertThat(call).succeedsWithin(Delivery.PATIENCE).isEqualTo(true);
		assertThat(writers).hasSize(2).doesNotContain(caller.getAndSet(null));
		assertThat(model.call("Again")).isEqualTo("ok");
		RecordedRequest last = received();
		while (!last.getBody().readUtf8().contains("Again")) {
			last = received();
		}
		assertThat(last.getSequenceNumber()).as("requests before it on its connection").isPositive();
	}

	@Test
	void interruptedThreadSendsNothing() {
		FutureTask<Boolean> call = interruptible(model().build(), "Go");
		new Thread(() -> {
			Thread.currentThread().interrupt();
			call.run();
		}).start();
		assertThat(call).succeedsWithin(Delivery.PATIENCE).isEqualTo(true);
		assertThat(this.server.getRequestCount()).isZero();
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void timeoutBoundsACallWhoseReplyTrickles(boolean intercepted) {
		if (intercepted) {
			this.http.addInterceptor((chain) -> chain.proceed(chain.request()));
		}
		this.server.enqueue(body(" ".repeat(200) + lastChunk("late")).throttleBody(1, 20, TimeUnit.MILLISECONDS));
		GeminiChatModelBuilder model = model().timeout(Duration.ofMillis(700));
		assertThatExceptionOfType(GeminiTimeoutException.class).isThrownBy(() -> ask(Delivery.CALL, model));
		assertThat(Thread.interrupted()).isFalse();
	}

	@ParameterizedTest
	@EnumSource
	void silenceTimesOut(Delivery delivery) {
		this.server.enqueue(SILENCE);
		assertThatExceptionOfType(GeminiTimeoutException.class)
			.isThrownBy(() -> ask(delivery, model().timeout(Duration.ofMillis(500))));
	}

	@Test
	void applicationsInterceptorsSeeTheWholeRequestOnTheCallersThread() {
		List<String> seen = new CopyOnWriteArrayList<>();
		Interceptor recorder = (chain) -> {
			okio.Buffer body = new okio.Buffer();
			chain.request().body().writeTo(body);
			seen.add(Thread.currentThread().getName() + " " + body.readUtf8().contains("\"Go\""));
			return chain.proceed(chain.request());
		};
		this.http.addInterceptor(recorder).addNetworkInterceptor(recorder);
		this.server.enqueue(answer(Delivery.CALL, "ok"));
		assertThat(ask(Delivery.CALL, model())).isEqualTo("ok");
		assertThat(seen).hasSize(2).containsOnly(Thread.currentThread().getName() + " true");
	}

	@Test
	void untrustedCertificateIsNotRetried() {
		assumeThat(this.wire).isNotEqualTo(Wire.PLAIN);
		GeminiChatModelBuilder model = model(
				GeminiClients.build(sdk(this.server.getPort()), new OkHttpClient.Builder()));
		assertThatExceptionOfType(GeminiRequestException.class).isThrownBy(() -> ask(Delivery.CALL, model))
			.withMessageContaining("certificate is not trusted");
	}

}
