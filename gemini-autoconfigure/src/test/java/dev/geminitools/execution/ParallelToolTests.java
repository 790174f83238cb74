package dev.geminitools.execution;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.MDC;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.observation.ToolCallingObservationContext;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.util.Assert;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.internal.execution.ToolListener;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

class ParallelToolTests extends AbstractExecutionTests {

	@ParameterizedTest
	@EnumSource
	void neighboursRunTogetherAndAnyOtherCallAloneInItsPlace(Delivery delivery) {
		CountDownLatch before = new CountDownLatch(2);
		CountDownLatch after = new CountDownLatch(2);
		AtomicInteger ended = new AtomicInteger();
		Function<CountDownLatch, String> lookUp = (group) -> {
			assertThatNoException().isThrownBy(() -> meet(group, ""));
			ended.incrementAndGet();
			return "found";
		};
		this.gemini.enqueue(calls("lookupA", "lookupB", "lookupWrites", "lookupC", "lookupD"), DONE);
		run(application("gemini-tools.execution[0].match=lookup*", "gemini-tools.execution[0].parallel=true",
				"gemini-tools.execution[1].match=other, lookupWrites", "gemini-tools.execution[1].parallel=false"),
				(ask) -> delivery.content(ask.tools(tool("lookupA", () -> lookUp.apply(before) + " A"),
						tool("lookupB", () -> lookUp.apply(before) + " B"),
						tool("lookupWrites", () -> ended + " ended, " + after.getCount() + " wait"),
						tool("lookupC", () -> lookUp.apply(after) + " C"),
						tool("lookupD", () -> lookUp.apply(after) + " D"))));
		assertThat(results()).map((result) -> result.path("result").asString())
			.containsExactly("found A", "found B", "2 ended, 2 wait", "found C", "found D");
	}

	@ParameterizedTest
	@EnumSource
	void resultsKeepTheOrderOfCallsThatEndInReverse(Delivery delivery) {
		this.gemini.enqueue(Reply.call("step", "{\"number\":0}")
			.andCall("step", "{\"number\":1}")
			.andCall("step", "{\"number\":2}"), DONE);
		run(application(ALL_PARALLEL),
				(ask) -> delivery.content(ask.tools(new Steps()).toolContext(Map.of("user", "ada"))));
		assertThat(results()).containsExactly(json("{'result':'ada 0'}"), json("{'error':'No such room'}"),
				json("{'result':'ada 2'}"));
	}

	@Test
	void toolWithoutSettingsStaysOnTheCallersThread() {
		Thread caller = Thread.currentThread();
		this.gemini.enqueue(calls("lookup", "lookup", "write"), DONE);
		run(application("gemini-tools.execution[0].match=lookup", "gemini-tools.execution[0].parallel=true"),
				(ask) -> ask.tools(tool("lookup"), tool("write", () -> Thread.currentThread() == caller))
					.call()
					.content());
		assertThat(results()).endsWith(json("{'result':true}"));
	}

	@ParameterizedTest
	@CsvSource({ "CALL,parallel=true", "CALL,timeout=1m", "STREAM,parallel=true", "STREAM,timeout=1m",
			"STREAM,parallel=false" })
	void toolHasTheCallersContextAndLeavesNoneBehind(Delivery delivery, String setting) {
		ObservationRegistry registry = ObservationRegistry.create();
		List<String> observed = observeTools(registry);
		Callable<Object> look = () -> {
			Authentication user = SecurityContextHolder.getContext().getAuthentication();
			String seen = "%s %s %s %s".formatted(MDC.get("order"), MDC.get("left"),
					(user != null) ? user.getName() : null,
					((ToolCallingObservationContext) registry.getCurrentObservation().getContext()).getToolDefinition()
						.name());
			MDC.put("left", "behind");
			return seen;
		};
		this.gemini.enqueue(calls("a"), calls("b", "c"), DONE, calls("a"), DONE);
		application("gemini-tools.execution[0].match=*", "gemini-tools.execution[0]." + setting,
				"gemini-tools.include=weather")
			.withBean(ToolCallback.class, () -> this.weather)
			.withBean(ObservationRegistry.class, () -> registry)
			.run((context) -> {
				ChatClient chat = context.getBean(ChatClient.Builder.class)
					.defaultTools(tool("a", look), tool("b", look), tool("c"))
					.build();
				try {
					MDC.put("order", "7");
					SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("ada", ""));
					delivery.content(chat.prompt("Go"));
					// A lone call without a timeout runs on the caller's own thread.
					String left = (delivery == Delivery.CALL && setting.startsWith("parallel")) ? "behind" : "null";
					assertThat(results()).startsWith(json("{'result':'7 null ada a'}"),
							json("{'result':'7 " + left + " ada b'}"));
				}
				finally {
					MDC.clear();
					SecurityContextHolder.clearContext();
				}
				delivery.content(chat.prompt("Go"));
				MDC.clear();
			});
		assertThat(results()).containsExactly(json("{'result':'null null null a'}"));
		assertThat(observed).containsExactlyInAnyOrder("a", "b", "c", "a");
	}

	private static List<String> observeTools(ObservationRegistry registry) {
		List<String> observed = new CopyOnWriteArrayList<>();
		registry.observationConfig().observationHandler(new ObservationHandler<>() {

			@Override
			public boolean supportsContext(Observation.Context context) {
				return true;
			}

			@Override
			public void onStop(Observation.Context context) {
				if (context instanceof ToolCallingObservationContext tool) {
					observed.add(tool.getToolDefinition().name()
							+ ((tool.getParentObservation() != null) ? "" : " without a parent"));
				}
			}

		});
		return observed;
	}

	@ParameterizedTest
	@EnumSource
	void exceptionThatTheProcessorRethrowsEndsTheRequestBeforeLaterCalls(Delivery delivery) {
		this.gemini.enqueue(calls("lookupA", "lookupB", "refund"));
		run(application("gemini-tools.execution[0].match=lookup*", "gemini-tools.execution[0].parallel=true",
				"spring.ai.tools.throw-exception-on-error=true"),
				(ask) -> assertThatExceptionOfType(ToolExecutionException.class)
					.isThrownBy(() -> delivery.content(ask.tools(tool("lookupA"), tool("lookupB", () -> {
						throw new IllegalStateException("Down");
					}), tool("refund"))))
					.withMessage("Down"));
		assertThat(this.ran).containsExactlyInAnyOrder("lookupA", "lookupB");
	}

	@ParameterizedTest
	@EnumSource
	void resultsReturnDirectlyOnlyIfAllToolsSaySo(Delivery delivery) {
		ToolCallback direct = builder("direct", () -> 7).toolMetadata(ToolMetadata.builder().returnDirect(true).build())
			.build();
		this.gemini.enqueue(calls("direct", "direct"), calls("direct", "plain"), DONE);
		run(application(ALL_PARALLEL),
				(ask) -> assertThat(delivery.lastResponse(ask.tools(direct)).getResults())
					.map((result) -> result.getOutput().getText())
					.containsExactly("7", "7"));
		run(application(ALL_PARALLEL),
				(ask) -> assertThat(delivery.content(ask.tools(direct, tool("plain")))).isEqualTo("Done."));
	}

	@ParameterizedTest
	@EnumSource
	void applicationsOwnManagerSeesEachResultAndStaysItsBean(Delivery delivery) {
		CountDownLatch both = new CountDownLatch(2);
		AuditingManager own = new AuditingManager();
		this.gemini.enqueue(calls("a", "b"), DONE);
		application(ALL_PARALLEL).withBean(AuditingManager.class, () -> own).run((context) -> {
			assertThat(context.getBean(ToolCallingManager.class)).isSameAs(own);
			delivery.content(context.getBean(ChatClient.Builder.class)
				.build()
				.prompt("Go")
				.tools(tool("a", () -> meet(both, "A")), tool("b", () -> meet(both, "B"))));
		});
		assertThat(own.results).containsExactlyInAnyOrder("\"A\"", "\"B\"");
		assertThat(this.ran).containsExactlyInAnyOrder("a", "b");
	}

	@ParameterizedTest
	@EnumSource
	void applicationsOwnAdvisorGetsTheSettings(Delivery delivery) {
		CountDownLatch both = new CountDownLatch(2);
		this.gemini.enqueue(calls("a", "a"), DONE);
		run(application(ALL_PARALLEL), (ask) -> delivery
			.content(ask.advisors(ToolCallingAdvisor.builder().build()).tools(tool("a", () -> meet(both, "A")))));
		assertThat(results()).containsExactly(json("{'result':'A'}"), json("{'result':'A'}"));
	}

	@ParameterizedTest
	@EnumSource
	void listenerHearsOfEachToolAsItEndsWithTheProcessedResult(Delivery delivery) {
		CountDownLatch quickHeard = new CountDownLatch(1);
		List<String> heard = new CopyOnWriteArrayList<>();
		ToolListener listener = new ToolListener() {

			@Override
			public void started(ToolCall call) {
				heard.add("start " + call.name());
			}

			@Override
			public void finished(ToolCall call, ToolResult result, Duration duration) {
				heard.add("end " + call.name() + " " + result.text() + " " + result.error());
				quickHeard.countDown();
			}

		};
		this.gemini.enqueue(calls("slow", "quick"), DONE);
		run(application(ALL_PARALLEL).withBean(ToolExecutionExceptionProcessor.class, () -> (ex) -> "Hidden"),
				(ask) -> delivery.content(ask.advisors(GeminiAdvisorParams.toolExecution())
					.advisors((spec) -> spec.param(ToolListener.KEY, listener))
					.tools(tool("slow", () -> {
						await(quickHeard);
						return 1;
					}), tool("quick", () -> {
						throw new IllegalStateException("Secret");
					}))));
		assertThat(heard).containsExactly("start slow", "start quick", "end quick Hidden true", "end slow 1 false");
	}

	@Test
	void callsBeyondThePoolStillRunOnce() {
		CountDownLatch poolAndCaller = new CountDownLatch(129);
		Set<Thread> atOnce = ConcurrentHashMap.newKeySet();
		this.gemini.enqueue(calls("a", Collections.nCopies(139, "a").toArray(String[]::new)), DONE);
		run(application(ALL_PARALLEL).withPropertyValues("spring.ai.tools.limits.max-calls-per-tool-default=-1"),
				(ask) -> ask.tools(tool("a", () -> {
					if (poolAndCaller.getCount() > 0) {
						atOnce.add(Thread.currentThread());
					}
					return meet(poolAndCaller, "A");
				})).call().content());
		assertThat(this.ran).hasSize(140);
		assertThat(atOnce).hasSize(129).contains(Thread.currentThread());
		assertThat(results()).hasSize(140).containsOnly(json("{'result':'A'}"));
	}

	@Test
	@EnabledForJreRange(min = JRE.JAVA_24)
	void virtualThreadsAreUsedWhereTheyDoNotPin() {
		this.gemini.enqueue(calls("a", "a"), DONE);
		run(application(ALL_PARALLEL),
				(ask) -> ask.tools(tool("a", () -> Thread.currentThread().toString())).call().content());
		assertThat(results()).hasSize(2).allMatch((result) -> result.toString().contains("VirtualThread"));
	}

	static class Steps {

		private final List<CountDownLatch> ended = List.of(new CountDownLatch(1), new CountDownLatch(1),
				new CountDownLatch(1), new CountDownLatch(0));

		@Tool(description = "Ends after the next step")
		String step(int number, ToolContext context) throws InterruptedException {
			await(this.ended.get(number + 1));
			this.ended.get(number).countDown();
			Assert.state(number != 1, "No such room");
			return context.getContext().get("user") + " " + number;
		}

	}

	static class AuditingManager implements ToolCallingManager {

		private final ToolCallingManager delegate = ToolCallingManager.builder().build();

		private final List<String> results = new CopyOnWriteArrayList<>();

		@Override
		public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
			return this.delegate.resolveToolDefinitions(options);
		}

		@Override
		public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
			ToolExecutionResult result = this.delegate.executeToolCalls(prompt, response);
			ToolExecutionResult.buildGenerations(result)
				.forEach((each) -> this.results.add(each.getOutput().getText()));
			return result;
		}

	}

}
