package dev.geminitools.execution;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.google.genai.metadata.GoogleGenAiUsage;
import org.springframework.ai.tool.ToolCallback;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Streams with tools leave Reactor's shared pool to the application.
 */
class ThreadTests extends AbstractExecutionTests {

	private static final int MORE_THAN_THE_POOL = Schedulers.DEFAULT_BOUNDED_ELASTIC_SIZE + 20;

	@BeforeEach
	void callTheToolOnce() {
		this.gemini.respondWith(
				(request) -> (request.rawBody().contains("functionResponse") || request.rawBody().contains("No tool"))
						? DONE : calls("work"));
	}

	private static Mono<List<String>> streams(int count, Supplier<ChatClient.ChatClientRequestSpec> request) {
		return Flux.range(0, count)
			.flatMap((index) -> request.get()
				.stream()
				.content()
				.collect(Collectors.joining())
				.onErrorResume(GeminiRequestException.class, (ex) -> Mono.just(ex.getMessage())), count)
			.collectList();
	}

	private ToolCallback needsThePool(CountDownLatch together) {
		return tool("work", () -> {
			meet(together, "");
			return Mono.fromCallable(() -> "worked").subscribeOn(Schedulers.boundedElastic());
		});
	}

	@ParameterizedTest
	@ValueSource(strings = { "injected", "own advisor", "setting" })
	void moreToolsThanThePoolHasThreadsRunAtOnceAndMayUseIt(String client) {
		ToolCallback work = needsThePool(new CountDownLatch(MORE_THAN_THE_POOL));
		application().run((context) -> assertThat(streams(MORE_THAN_THE_POOL, () -> switch (client) {
			case "injected" -> Way.INJECTED.request(context, work);
			case "own advisor" -> Way.OWN_ADVISOR.request(context, work);
			default -> Way.CREATED.request(context, work).advisors(GeminiAdvisorParams.toolExecution());
		}).block(Delivery.PATIENCE)).hasSize(MORE_THAN_THE_POOL).containsOnly("Done."));
		assertThat(this.ran).hasSize(MORE_THAN_THE_POOL);
		assertThat(results()).containsExactly(json("{'result':'worked'}"));
	}

	@Test
	void streamWithoutACallAndOtherWorkOnThePoolDoNotWaitForTools() {
		CountDownLatch running = new CountDownLatch(MORE_THAN_THE_POOL);
		CountDownLatch release = new CountDownLatch(1);
		application("gemini-tools.include=work").withBean(ToolCallback.class, () -> tool("work", () -> {
			running.countDown();
			await(release);
			return "worked";
		})).run((context) -> {
			ChatClient chat = context.getBean(ChatClient.Builder.class).build();
			Future<List<String>> busy = streams(MORE_THAN_THE_POOL, () -> chat.prompt("Go")).toFuture();
			await(running);
			assertThat(Delivery.STREAM.content(chat.prompt("No tool"))).isEqualTo("Done.");
			assertThat(Mono.fromCallable(() -> 1).subscribeOn(Schedulers.boundedElastic()).block(Delivery.PATIENCE))
				.isOne();
			release.countDown();
			assertThat(busy.get()).containsOnly("Done.");
		});
	}

	@Test
	void handBuiltClientsStreamThatWaitsForItselfEndsWithTheCause() {
		// With one thread, the tool's work is sure to be queued behind the wait for it.
		Schedulers.Snapshot before = Schedulers.setFactoryWithSnapshot(new Schedulers.Factory() {

			@Override
			public Scheduler newBoundedElastic(int threads, int queue, ThreadFactory factory, int seconds) {
				return Schedulers.Factory.super.newBoundedElastic(1, queue, factory, seconds);
			}

		});
		try {
			application().run((context) -> assertThat(
					streams(1, () -> Way.CREATED.request(context, needsThePool(new CountDownLatch(0))))
						.block(Delivery.PATIENCE))
				.singleElement()
				.asString()
				.contains("'work'", "boundedElastic", "GeminiAdvisorParams.toolExecution()"));
		}
		finally {
			Schedulers.resetFrom(before);
		}
	}

	@Test
	void usageSurvivesAnAdvisorThatContinuesOnAnotherThread() {
		this.gemini.enqueue(calls("a").withUsage(1, 1).withThoughtTokens(5), DONE.withUsage(1, 1).withThoughtTokens(7));
		CallAdvisor elsewhere = new CallAdvisor() {

			@Override
			public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
				return CompletableFuture.supplyAsync(() -> chain.nextCall(request)).join();
			}

			@Override
			public String getName() {
				return "Elsewhere";
			}

			@Override
			public int getOrder() {
				return ToolCallingAdvisor.DEFAULT_ORDER - 1;
			}

		};
		run(application(),
				(ask) -> assertThat(
						ask.tools(tool("a")).advisors(elsewhere).call().chatResponse().getMetadata().getUsage())
					.isInstanceOfSatisfying(GoogleGenAiUsage.class,
							(usage) -> assertThat(usage.getThoughtsTokenCount()).isEqualTo(12)));
	}

	@ParameterizedTest
	@EnumSource
	void handBuiltClientHasTheWholeUsageInGeminiResponse(Delivery delivery) {
		this.gemini.enqueue(calls("a").withUsage(1, 1).withThoughtTokens(5), DONE.withUsage(1, 1).withThoughtTokens(7));
		assertThat(GeminiResponse.from(delivery.lastResponse(ask().tools(tool("a")))).usage()).isInstanceOfSatisfying(
				GoogleGenAiUsage.class, (usage) -> assertThat(usage.getThoughtsTokenCount()).isEqualTo(12));
	}

}
