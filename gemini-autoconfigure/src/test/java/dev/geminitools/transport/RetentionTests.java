package dev.geminitools.transport;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;

import com.google.genai.Client;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import dev.geminitools.internal.transport.Workers;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class RetentionTests extends AbstractGeminiTests {

	@ParameterizedTest
	@EnumSource
	void clientWhoseInterceptorLeadsBackToItIsCollected(Delivery delivery) {
		awaitCollected(useClient(delivery));
	}

	private WeakReference<Object> useClient(Delivery delivery) {
		AtomicReference<Client> application = new AtomicReference<>();
		application.set(GeminiClients.build(developerApi(this.gemini), new OkHttpClient.Builder()
			.addInterceptor((chain) -> chain.proceed(chain.request().newBuilder().tag(application).build()))));
		this.gemini.enqueue(Reply.text("ok"));
		try (Client client = application.get()) {
			assertThat(delivery.content(ask(model(client, GEMINI_3)))).isEqualTo("ok");
		}
		return new WeakReference<>(application);
	}

	@Test
	void pooledThreadKeepsNothingOfTheCallerThatStartedIt() throws Exception {
		InheritableThreadLocal<Object> local = new InheritableThreadLocal<>();
		AtomicReference<Thread> worker = new AtomicReference<>();
		awaitCollected(startWorker(local, worker));
		assertThat(worker.get().isAlive()).isTrue();
	}

	private static WeakReference<Object> startWorker(ThreadLocal<Object> local, AtomicReference<Thread> worker)
			throws Exception {
		ClassLoader loader = new URLClassLoader(new URL[0]);
		FutureTask<ClassLoader> task = new FutureTask<>(() -> {
			worker.set(Thread.currentThread());
			return Thread.currentThread().getContextClassLoader();
		});
		Thread caller = new Thread(() -> {
			local.set(loader);
			Workers.growingPool("test-").execute(task);
		});
		caller.setContextClassLoader(loader);
		caller.start();
		assertThat(task.get()).isSameAs(loader);
		return new WeakReference<>(loader);
	}

	private static void awaitCollected(WeakReference<Object> reference) {
		await().until(() -> {
			System.gc();
			return reference.refersTo(null);
		});
	}

}
