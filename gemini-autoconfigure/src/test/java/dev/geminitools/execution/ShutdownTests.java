package dev.geminitools.execution;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.context.ApplicationContext;
import org.springframework.context.support.DefaultLifecycleProcessor;

import dev.geminitools.error.GeminiFailure;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;

class ShutdownTests extends AbstractExecutionTests {

	private static final String[] TIMED = { "gemini-tools.execution[0].match=charge",
			"gemini-tools.execution[0].timeout=1m" };

	private final CountDownLatch reserving = new CountDownLatch(1);

	private Future<ChatResponse> order(Way way, Delivery delivery, ApplicationContext context, Callable<Object> reserve)
			throws InterruptedException {
		this.gemini.enqueue(calls("reserve", "charge", "ship"), calls("ship"));
		FutureTask<ChatResponse> order = new FutureTask<>(
				() -> way.converse(context, delivery, tool("reserve", reserve), tool("charge"), tool("ship")));
		new Thread(order).start();
		await(this.reserving);
		return order;
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void roundThatHasBegunFinishesAndNoOtherStarts(Way way, Delivery delivery) {
		expectScriptToBreak();
		application(TIMED).run((context) -> {
			Future<ChatResponse> order = order(way, delivery, context, this::reserveUntilShutdown);
			context.getSourceApplicationContext().close();
			assertThat(this.ran).containsExactly("reserve", "charge", "ship");
			assertThat(order).failsWithin(Delivery.PATIENCE)
				.withThrowableOfType(ExecutionException.class)
				.havingCause()
				.isInstanceOf(GeminiFailure.class);
		});
		assertThat(this.ran).containsExactly("reserve", "charge", "ship");
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void roundThatOutlastsTheShutdownIsStoppedAndFails(Way way, Delivery delivery) {
		expectScriptToBreak();
		application(TIMED).withBean("lifecycleProcessor", DefaultLifecycleProcessor.class, () -> {
			DefaultLifecycleProcessor processor = new DefaultLifecycleProcessor();
			processor.setTimeoutPerShutdownPhase(50);
			return processor;
		}).run((context) -> {
			Future<ChatResponse> order = order(way, delivery, context,
					() -> hang(this.reserving, new CountDownLatch(1)));
			context.getSourceApplicationContext().close();
			assertThat(order).failsWithin(Delivery.PATIENCE)
				.withThrowableOfType(ExecutionException.class)
				.havingCause()
				.isInstanceOf(GeminiRequestException.class)
				.withMessageContaining("shutting down");
		});
		assertThat(this.ran).containsExactly("reserve");
	}

	@Test
	void conversationInsideAToolMayFinishItsRounds() {
		this.gemini.enqueue(calls("reserve", "billing", "ship"), calls("charge"), DONE, DONE);
		expectScriptToBreak();
		application().run((context) -> {
			ChatClient chat = context.getBean(ChatClient.Builder.class).build();
			new Thread(new FutureTask<>(() -> chat.prompt("Go")
				.tools(tool("reserve", this::reserveUntilShutdown),
						tool("billing", () -> chat.prompt("Charge").tools(tool("charge")).call().content()),
						tool("ship"))
				.call()
				.content())).start();
			await(this.reserving);
		});
		assertThat(this.ran).containsExactly("reserve", "billing", "charge", "ship");
	}

	private String reserveUntilShutdown() {
		this.reserving.countDown();
		Awaitility.await()
			.until(() -> Thread.getAllStackTraces()
				.values()
				.stream()
				.flatMap(Stream::of)
				.anyMatch((frame) -> "awaitRounds".equals(frame.getMethodName())));
		return "Reserved";
	}

}
