package dev.geminitools.transport;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import io.micrometer.context.ContextRegistry;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import dev.geminitools.autoconfigure.GeminiHttpClientCustomizer;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The caller's Micrometer context reaches the thread that reads a stream.
 */
class StreamContextTests extends AbstractGeminiTests {

	private static final String KEY = "tenant";

	private final ThreadLocal<String> tenant = new ThreadLocal<>();

	private final List<String> seen = new CopyOnWriteArrayList<>();

	@BeforeEach
	void register() {
		ContextRegistry.getInstance().registerThreadLocalAccessor(KEY, this.tenant);
	}

	@AfterEach
	void unregister() {
		ContextRegistry.getInstance().removeThreadLocalAccessor(KEY);
		this.tenant.remove();
	}

	private ApplicationContextRunner application() {
		return Applications.against(this.gemini)
			.withBean(ToolCallback.class, () -> this.weather)
			.withPropertyValues("gemini-tools.include=weather")
			.withBean(GeminiHttpClientCustomizer.class, () -> (http) -> http.addInterceptor((chain) -> {
				this.seen.add(String.valueOf(this.tenant.get()));
				return chain.proceed(chain.request());
			}));
	}

	@Test
	void threadLocalReachesEveryRoundAndIsGoneAfterwards() {
		this.gemini.enqueue(CALL_WEATHER, Reply.text("a"), Reply.text("b"));
		application().run((context) -> {
			ChatClient chat = context.getBean(ChatClient.Builder.class).build();
			this.tenant.set("acme");
			Delivery.STREAM.content(chat.prompt("Go"));
			this.tenant.remove();
			Delivery.STREAM.content(chat.prompt("Go"));
		});
		assertThat(this.seen).containsExactly("acme", "acme", "null");
	}

	@Test
	void reactorContextReachesAStreamOfTheModelItself() {
		this.gemini.enqueue(Reply.text("a"));
		application().run((context) -> context.getBean(ChatModel.class)
			.stream("Go")
			.contextWrite((values) -> values.put(KEY, "acme"))
			.blockLast(Delivery.PATIENCE));
		assertThat(this.seen).containsExactly("acme");
	}

}
