package dev.geminitools.execution;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import com.google.common.base.Throwables;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.AdvisorChain;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisor;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.context.ApplicationContext;

import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.internal.execution.ToolListener;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Whatever is thrown, and wherever, a call returns and a stream signals.
 */
class EveryRequestEndsTests extends AbstractExecutionTests {

	private static final List<Supplier<Throwable>> KINDS = List.of(() -> new IllegalStateException("Injected"),
			() -> new IOException("Injected"), () -> new AssertionError("Injected"),
			() -> new NoClassDefFoundError("Injected"), () -> new StackOverflowError("Injected"),
			() -> new OutOfMemoryError("Injected"));

	@BeforeEach
	void callTheToolOnce() {
		this.gemini.respondWith((request) -> request.rawBody().contains("functionResponse") ? DONE : calls("a"));
	}

	// As Kotlin code or Lombok throws a checked exception.
	@SuppressWarnings("unchecked")
	private static <T, E extends Throwable> T fail(Supplier<Throwable> kind) throws E {
		throw (E) kind.get();
	}

	static Stream<Arguments> steps() {
		return Stream.of(Step.values())
			.flatMap((step) -> Stream.of(Way.INJECTED, Way.CREATED)
				.filter((way) -> way == Way.INJECTED || !step.isOutsideTheStarter)
				.map((way) -> Arguments.of(step, way)));
	}

	@ParameterizedTest
	@MethodSource("steps")
	void requestEnds(Step step, Way way) {
		application().run((context) -> {
			Map<String, Future<String>> requests = new LinkedHashMap<>();
			for (Supplier<Throwable> kind : KINDS) {
				for (Delivery delivery : Delivery.values()) {
					FutureTask<String> request = new FutureTask<>(
							() -> delivery.content(inject(step, kind, way, context)));
					new Thread(request).start();
					requests.put(delivery + " " + kind.get(), request);
				}
			}
			requests.forEach((name, request) -> assertThat(outcomeOf(request)).as(name)
				.matches(step.isForTheModel ? "(?s)Done\\.|.*Injected.*" : "(?s).*Injected.*"));
		});
	}

	private static String outcomeOf(Future<String> request) {
		try {
			return request.get();
		}
		catch (ExecutionException | InterruptedException ex) {
			return Throwables.getStackTraceAsString(ex);
		}
	}

	private ChatClient.ChatClientRequestSpec inject(Step step, Supplier<Throwable> kind, Way way,
			ApplicationContext context) {
		int inside = ToolCallingAdvisor.DEFAULT_ORDER + 1;
		int outside = ToolCallingAdvisor.DEFAULT_ORDER - 1;
		Supplier<ChatClient.ChatClientRequestSpec> plain = () -> way.request(context, tool("a"));
		return switch (step) {
			case TOOL ->
				way.request(context, FunctionToolCallback.builder("a", (Supplier<Object>) () -> fail(kind)).build());
			case DEFERRED_VALUE -> way.request(context, tool("a", () -> CompletableFuture.failedFuture(kind.get())));
			case RESULT_CONVERTER -> way.request(context,
					builder("a", () -> 1).toolCallResultConverter((value, type) -> fail(kind)).build());
			case CALLBACK -> way.request(context, new Failing(kind, false));
			case METADATA -> way.request(context, new Failing(kind, true));
			case PROCESSOR -> way.request(context, tool("a", () -> Integer.parseInt("x")))
				.advisors(ToolCallingAdvisor.builder()
					.toolCallingManager(
							ToolCallingManager.builder().toolExecutionExceptionProcessor((ex) -> fail(kind)).build())
					.build());
			case LISTENER -> plain.get().advisors((spec) -> spec.param(ToolListener.KEY, new FailingListener(kind)));
			case ADVISOR_BEFORE_A_ROUND ->
				plain.get().advisors(new Changing(inside, (request) -> fail(kind), UnaryOperator.identity()));
			case ADVISOR_AFTER_A_ROUND ->
				plain.get().advisors(new Changing(inside, UnaryOperator.identity(), (response) -> fail(kind)));
			case ADVISOR_AFTER_THE_LOOP ->
				plain.get().advisors(new Changing(outside, UnaryOperator.identity(), (response) -> fail(kind)));
			case ADVISOR_ON_ITS_OWN_SCHEDULER -> plain.get().advisors(new Base(() -> fail(kind)));
		};
	}

	@ParameterizedTest
	@EnumSource(names = { "INJECTED", "CREATED" })
	void errorInAnObservationOfTheModelEndsAStream(Way way) {
		ObservationRegistry registry = ObservationRegistry.create();
		registry.observationConfig().observationHandler(new ObservationHandler<>() {

			@Override
			public boolean supportsContext(Observation.Context context) {
				return context instanceof ChatModelObservationContext;
			}

			@Override
			public void onScopeOpened(Observation.Context context) {
				throw new NoClassDefFoundError("Injected");
			}

			@Override
			public void onError(Observation.Context context) {
				throw new StackOverflowError();
			}

		});
		application().withBean(ObservationRegistry.class, () -> registry)
			.run((context) -> assertThatExceptionOfType(GeminiRequestException.class)
				.isThrownBy(() -> way.converse(context, Delivery.STREAM))
				.withCauseInstanceOf(NoClassDefFoundError.class));
	}

	@ParameterizedTest
	@EnumSource(names = { "INJECTED", "CREATED" })
	void failureOfAnEventStreamKeepsItsTypeBehindBaseAdvisors(Way way) {
		this.gemini.enqueue(Reply.blockedPrompt("SAFETY"));
		Runnable nothing = () -> {
		};
		application().run((context) -> assertThatExceptionOfType(GeminiPromptBlockedException.class)
			.isThrownBy(() -> GeminiEvents.stream(way.request(context).advisors(new Base(nothing), new Base(nothing)))
				.blockLast(Delivery.PATIENCE)));
	}

	enum Step {

		TOOL(true, false), DEFERRED_VALUE(true, false), RESULT_CONVERTER(true, false), CALLBACK(false, false),
		METADATA(false, false), PROCESSOR(false, true), LISTENER(false, true), ADVISOR_BEFORE_A_ROUND(false, true),
		ADVISOR_AFTER_A_ROUND(false, true), ADVISOR_AFTER_THE_LOOP(false, true),
		ADVISOR_ON_ITS_OWN_SCHEDULER(false, true);

		final boolean isForTheModel;

		// On a hand-built client, nothing of the starter's stands around this step.
		final boolean isOutsideTheStarter;

		Step(boolean isForTheModel, boolean isOutsideTheStarter) {
			this.isForTheModel = isForTheModel;
			this.isOutsideTheStarter = isOutsideTheStarter;
		}

	}

	record Failing(Supplier<Throwable> kind, boolean inMetadata) implements ToolCallback {

		@Override
		public ToolDefinition getToolDefinition() {
			return new DefaultToolDefinition("a", "Fails", "{\"type\":\"object\"}");
		}

		@Override
		public ToolMetadata getToolMetadata() {
			return this.inMetadata ? fail(this.kind) : ToolCallback.super.getToolMetadata();
		}

		@Override
		public String call(String input) {
			return fail(this.kind);
		}

	}

	record FailingListener(Supplier<Throwable> kind) implements ToolListener {

		@Override
		public void started(ToolCall call) {
		}

		@Override
		public void finished(ToolCall call, ToolResult result, Duration duration) {
			fail(this.kind);
		}

	}

	record Base(Runnable before) implements BaseAdvisor {

		@Override
		public ChatClientRequest before(ChatClientRequest request, AdvisorChain chain) {
			this.before.run();
			return request;
		}

		@Override
		public ChatClientResponse after(ChatClientResponse response, AdvisorChain chain) {
			return response;
		}

		@Override
		public int getOrder() {
			return 0;
		}

	}

}
