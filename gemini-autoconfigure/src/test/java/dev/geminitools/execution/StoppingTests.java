package dev.geminitools.execution;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.support.ToolManagerDecorator;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

class StoppingTests extends AbstractExecutionTests {

	private final CountDownLatch started = new CountDownLatch(1);

	private final CountDownLatch interrupted = new CountDownLatch(1);

	private ApplicationContextRunner slowWith(String setting) {
		return application("gemini-tools.execution[0].match=slow,quick", "gemini-tools.execution[0]." + setting);
	}

	@ParameterizedTest
	@ValueSource(strings = { "parallel=false", "parallel=true", "timeout=1m" })
	void cancelledStreamInterruptsItsToolAndStartsNoOther(String setting) {
		CountDownLatch turnEnded = new CountDownLatch(1);
		this.gemini.enqueue(calls("quick", "slow", "refund"));
		slowWith(setting).run((context) -> {
			Disposable stream = context.getBean(ChatClient.Builder.class)
				.build()
				.prompt("Go")
				.advisors(advisorThatReports(context.getBean(ToolCallingManager.class), turnEnded))
				.tools(tool("quick"), tool("slow", () -> hang(this.started, this.interrupted)), tool("refund"))
				.stream()
				.content()
				.subscribe();
			await(this.started);
			stream.dispose();
			await(this.interrupted);
			await(turnEnded);
		});
		assertThat(this.ran).contains("slow").doesNotContain("refund");
		assertThat(this.gemini.requests()).hasSize(1);
	}

	// Tells when the turn is over, after which no tool can start.
	private static ToolCallingAdvisor advisorThatReports(ToolCallingManager manager, CountDownLatch turnEnded) {
		ToolCallingManager reporting = new ToolManagerDecorator(manager, (prompt, response, invocation) -> {
			try {
				return invocation.proceed(prompt, response);
			}
			finally {
				turnEnded.countDown();
			}
		});
		return ToolCallingAdvisor.builder().toolCallingManager(reporting).build();
	}

	@ParameterizedTest
	@ValueSource(strings = { "parallel=false", "parallel=true", "timeout=1m" })
	void interruptedCallerInterruptsItsToolAndStartsNoOther(String setting) {
		this.gemini.enqueue(calls("quick", "slow", "refund"));
		run(slowWith(setting), (ask) -> {
			interruptOnceStarted(
					ask.tools(tool("quick"), tool("slow", () -> hang(this.started, this.interrupted)), tool("refund")));
			await(this.interrupted);
		});
		assertThat(this.ran).contains("slow").doesNotContain("refund");
	}

	@Test
	void interruptIsFoundInTheExceptionOfAToolThatUsedAChannel() {
		this.gemini.enqueue(calls("slow", "refund"));
		run(application(), (ask) -> interruptOnceStarted(ask.tools(tool("slow", () -> {
			Channels.newChannel(InputStream.nullInputStream()).read(ByteBuffer.allocate(1));
			hang(this.started, this.interrupted);
			throw new InterruptedException();
		}), tool("refund"))));
		assertThat(this.ran).containsExactly("slow");
	}

	private void interruptOnceStarted(ChatClient.ChatClientRequestSpec request) throws Exception {
		FutureTask<Boolean> call = new FutureTask<>(() -> {
			assertThat(catchThrowable(() -> request.call().content())).isInstanceOf(GeminiRequestException.class)
				.hasMessageContaining("interrupted");
			return Thread.currentThread().isInterrupted();
		});
		Thread caller = new Thread(call);
		caller.start();
		await(this.started);
		caller.interrupt();
		assertThat(call).succeedsWithin(Delivery.PATIENCE).as("the flag is kept").isEqualTo(true);
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@Test
	void interruptCancelsADeferredResult() {
		this.gemini.enqueue(calls("slow", "refund"));
		run(application(), (ask) -> {
			interruptOnceStarted(ask.tools(tool("slow", this::never), tool("refund")));
			await(this.interrupted);
		});
		assertThat(this.ran).containsExactly("slow");
	}

	@Test
	void cancelledStreamCancelsADeferredResult() {
		this.gemini.enqueue(calls("slow"));
		run(application(), (ask) -> {
			Disposable stream = ask.tools(tool("slow", this::never)).stream().content().subscribe();
			await(this.started);
			stream.dispose();
			await(this.interrupted);
		});
	}

	private Mono<Object> never() {
		return Mono.never()
			.doOnSubscribe((subscription) -> this.started.countDown())
			.doOnCancel(this.interrupted::countDown);
	}

	@ParameterizedTest
	@EnumSource
	void toolPastItsTimeoutIsInterruptedAndTheModelHearsOfIt(Delivery delivery) {
		this.gemini.enqueue(calls("slow", "quick"), DONE);
		run(application("gemini-tools.execution[0].match=*", "gemini-tools.execution[0].timeout=60",
				"gemini-tools.execution[1].match=slow", "gemini-tools.execution[1].timeout=700ms",
				"gemini-tools.execution[2].match=*", "gemini-tools.execution[2].parallel=true",
				"spring.ai.tools.throw-exception-on-error=true"), (ask) -> {
					assertThat(delivery
						.content(ask.tools(tool("slow", () -> hang(this.started, this.interrupted)), tool("quick"))))
						.isEqualTo("Done.");
					await(this.interrupted);
				});
		assertThat(results().get(0).path("error").asString()).contains("700ms", "outcome is unknown");
		assertThat(results().get(1)).isEqualTo(json("{'result':'quick ran'}"));
	}

	@ParameterizedTest
	@EnumSource
	void toolThatIgnoresTheInterruptDoesNotHoldUpTheTurnNorReturnDirectly(Delivery delivery) {
		Semaphore stuck = new Semaphore(0);
		this.gemini.enqueue(calls("slow"), DONE);
		run(slowWith("timeout=100ms"), (ask) -> assertThat(delivery.content(ask.tools(builder("slow", () -> {
			stuck.acquireUninterruptibly();
			return "late";
		}).toolMetadata(ToolMetadata.builder().returnDirect(true).build()).build()))).isEqualTo("Done."));
		stuck.release();
		assertThat(results().get(0).path("error").asString()).contains("outcome is unknown");
	}

	@ParameterizedTest
	@EnumSource
	void timeoutCancelsAFuture(Delivery delivery) {
		CompletableFuture<String> future = new CompletableFuture<>();
		future.whenComplete((value, failure) -> this.interrupted.countDown());
		this.gemini.enqueue(calls("slow"), DONE);
		run(slowWith("timeout=700ms"), (ask) -> {
			delivery.content(ask.tools(tool("slow", () -> future)));
			await(this.interrupted);
		});
		assertThat(future).isCancelled();
		assertThat(results().get(0).path("error").asString()).contains("outcome is unknown");
	}

}
