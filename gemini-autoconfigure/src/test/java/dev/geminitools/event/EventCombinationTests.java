package dev.geminitools.event;

import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;

import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.Subscription;
import org.springframework.ai.chat.client.AdvisorParams;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.core.Ordered;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeTypeUtils;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.event.GeminiEvent.Answer;
import dev.geminitools.event.GeminiEvent.Finished;
import dev.geminitools.event.GeminiEvent.Text;
import dev.geminitools.event.GeminiEvent.ToolFinished;
import dev.geminitools.event.GeminiEvent.ToolStarted;
import dev.geminitools.internal.wire.StreamNote;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Events together with the other features of a request.
 */
class EventCombinationTests extends AbstractGeminiTests {

	private static final String OSLO = "{\"city\":\"Oslo\",\"days\":2}";

	private static List<GeminiEvent> all(Flux<GeminiEvent> events) {
		return events.collectList().block(Delivery.PATIENCE);
	}

	private static List<String> kinds(List<GeminiEvent> events) {
		return events.stream().map(GeminiEvent::kind).toList();
	}

	private static List<String> kindsOrFailure(Flux<GeminiEvent> events) {
		return events.map(GeminiEvent::kind)
			.onErrorResume((failure) -> Mono.just(failure.getClass().getSimpleName()))
			.collectList()
			.block(Delivery.PATIENCE);
	}

	private static Finished finished(List<GeminiEvent> events) {
		return (Finished) events.get(events.size() - 1);
	}

	@Test
	void slowSubscriberGetsEveryEventBeforeAFailure() throws InterruptedException {
		this.gemini.enqueue(Reply.text("a").andCall("weather", "{\"city\":\"Oslo\"}"),
				Reply.stream("b", "c").thenError(400, "Broken"));
		CountDownLatch failed = new CountDownLatch(1);
		StreamAdvisor watching = new Around(Ordered.HIGHEST_PRECEDENCE,
				(request, chain) -> chain.nextStream(request).doAfterTerminate(failed::countDown));
		BlockingQueue<String> seen = new LinkedBlockingQueue<>();
		BaseSubscriber<String> subscriber = new BaseSubscriber<>() {

			@Override
			protected void hookOnSubscribe(Subscription subscription) {
				request(1);
			}

			@Override
			protected void hookOnNext(String kind) {
				seen.add(kind);
			}

			@Override
			protected void hookOnError(Throwable failure) {
				seen.add("Failure");
			}

		};
		GeminiEvents.stream(ask().tools(this.weather).advisors(watching)).map(GeminiEvent::kind).subscribe(subscriber);
		assertThat(failed.await(30, TimeUnit.SECONDS)).isTrue();
		subscriber.requestUnbounded();
		Awaitility.await().until(() -> seen.contains("Failure"));
		assertThat(seen).containsExactly("Text", "ToolStarted", "ToolFinished", "Text", "Text", "Failure");
	}

	@Test
	void requestIsLeftAsItWas() {
		this.gemini.enqueue(Reply.text("Plain"), Reply.text(OSLO), CALL_WEATHER, Reply.text("Cold"));
		ChatClient.ChatClientRequestSpec request = ask().tools(this.weather);
		Flux<GeminiEvent> typed = GeminiEvents.stream(request, Trip.class);
		assertThat(all(GeminiEvents.stream(request))).hasSize(2).startsWith(new Text("Plain"));
		assertThat(sent("/contents/0/parts/0/text").asString()).isEqualTo("Go");
		assertThat(all(typed)).contains(new Answer(new Trip("Oslo", 2)));
		assertThat(request.stream().chatResponse().collectList().block(Delivery.PATIENCE))
			.noneMatch((chunk) -> chunk.getMetadata().containsKey(ToolEvents.METADATA_KEY));
		assertThat(sent("/contents/0/parts/0/text").asString()).isEqualTo("Go");
	}

	@Test
	void sendsWhatAStreamOfTheRequestSends() {
		this.gemini.respondWith((request) -> Reply.text("ok"));
		ChatClient.ChatClientRequestSpec request = chat(model()).prompt()
			.system((system) -> system.text("Be {mood}").param("mood", "brief"))
			.messages(new UserMessage("Hi"), new AssistantMessage("Hello"))
			.user((user) -> user.text("What is {this}?")
				.param("this", "that")
				.media(MimeTypeUtils.IMAGE_PNG, new ByteArrayResource(new byte[] { 1 })))
			.options(GoogleGenAiChatOptions.builder().model(GEMINI_2).thinkingBudget(7))
			.tools(this.weather);
		all(GeminiEvents.stream(request));
		assertThat(sent("/generationConfig/thinkingConfig/thinkingBudget").asInt()).isEqualTo(7);
		request.stream().content().blockLast(Delivery.PATIENCE);
		assertThat(sent(0, "")).isEqualTo(sent(1, ""));
	}

	@Test
	void parametersApplyToARequestWithoutAdvisors() {
		this.gemini.enqueue(CALL_WEATHER);
		List<GeminiEvent> events = all(GeminiEvents
			.stream(ask().tools(this.weather).advisors(AdvisorParams.toolCallingAdvisorAutoRegister(false))));
		assertThat(kinds(events)).containsExactly("Finished");
		assertThat(finished(events).response().hasToolCalls()).isTrue();
	}

	@Test
	void noAdvisorIsAddedThatTheRequestHas() {
		this.gemini.enqueue(Reply.text(OSLO));
		List<String> names = new CopyOnWriteArrayList<>();
		StreamAdvisor listing = new Around(Ordered.HIGHEST_PRECEDENCE + 50, (request, chain) -> {
			chain.getStreamAdvisors().forEach((advisor) -> names.add(advisor.getName()));
			return chain.nextStream(request);
		});
		Applications.against(this.gemini)
			.run((context) -> all(GeminiEvents
				.stream(context.getBean(ChatClient.Builder.class).build().prompt("Go").advisors(listing), Trip.class)));
		assertThat(names).doesNotHaveDuplicates().contains("Gemini Run Ahead Advisor", "Gemini Output Mode Advisor");
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void timeoutAppliesUnderTheApplicationsOwnLoopAdvisor(boolean askedForAgain) {
		this.gemini.enqueue(Reply.call("hang", "{}"), Reply.text("Sorry"));
		ToolCallback hang = FunctionToolCallback.builder("hang", () -> Mono.delay(Duration.ofSeconds(5)))
			.description("Hangs")
			.build();
		Applications.against(this.gemini)
			.withPropertyValues("gemini-tools.execution[0].match=*", "gemini-tools.execution[0].timeout=50ms")
			.run((context) -> {
				ChatClient.ChatClientRequestSpec request = context.getBean(ChatClient.Builder.class)
					.build()
					.prompt("Go")
					.tools(hang)
					.advisors(ToolCallingAdvisor.builder().build());
				List<GeminiEvent> events = all(GeminiEvents
					.stream(askedForAgain ? request.advisors(GeminiAdvisorParams.toolExecution()) : request));
				assertThat(kinds(events)).containsExactly("ToolStarted", "ToolFinished", "Text", "Finished");
				assertThat(((ToolFinished) events.get(1)).error()).contains("timed out");
			});
	}

	@Test
	void streamsInsideAToolOrAnAdvisorAreOrdinaryOnes() {
		this.gemini.enqueue(Reply.text("Safe"), Reply.call("expert", "{}"), Reply.text("Inner"), Reply.text("Outer"));
		List<ChatResponse> nested = new CopyOnWriteArrayList<>();
		Flux<ChatResponse> inner = Flux.defer(() -> ask().stream().chatResponse()).doOnNext(nested::add);
		ToolCallback expert = FunctionToolCallback.builder("expert", () -> inner.then(Mono.just("Asked")))
			.description("Asks")
			.build();
		StreamAdvisor guard = new Around(Ordered.HIGHEST_PRECEDENCE + 50,
				(request, chain) -> inner.thenMany(chain.nextStream(request)));
		assertThat(kinds(all(GeminiEvents.stream(ask().tools(expert).advisors(guard))))).containsExactly("ToolStarted",
				"ToolFinished", "Text", "Finished");
		assertThat(nested).isNotEmpty().noneMatch((chunk) -> chunk.getMetadata().containsKey(StreamNote.METADATA_KEY));
	}

	@Test
	void eventsInsideAToolStayThere() {
		this.gemini.enqueue(Reply.call("expert", "{}"), CALL_WEATHER, Reply.text("Inner"), Reply.text("Outer"));
		ToolCallback expert = FunctionToolCallback
			.builder("expert", () -> GeminiEvents.stream(ask().tools(this.weather)).map(GeminiEvent::kind))
			.description("Asks")
			.build();
		List<GeminiEvent> events = all(GeminiEvents.stream(ask().tools(expert)));
		assertThat(kinds(events)).containsExactly("ToolStarted", "ToolFinished", "Text", "Finished");
		assertThat(((ToolFinished) events.get(1)).result())
			.isEqualTo(text("['ToolStarted','ToolFinished','Text','Finished']"));
	}

	@ParameterizedTest
	@ValueSource(ints = { -100, 100 })
	void memoryOnEitherSideOfTheLoopKeepsWhatAStreamGivesIt(int offset) {
		this.gemini.respondWith((request) -> request.rawBody().contains("functionResponse") ? Reply.stream("Co", "ld")
				: Reply.text("Wait. ").andCall("weather", "{\"city\":\"Oslo\"}"));
		ChatMemory memory = MessageWindowChatMemory.builder().build();
		Function<String, ChatClient.ChatClientRequestSpec> request = (id) -> ask().tools(this.weather)
			.advisors(MessageChatMemoryAdvisor.builder(memory).order(ToolCallingAdvisor.DEFAULT_ORDER + offset).build())
			.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, id));
		assertThat(kinds(all(GeminiEvents.stream(request.apply("events"))))).containsExactly("Text", "ToolStarted",
				"ToolFinished", "Text", "Text", "Finished");
		request.apply("stream").stream().content().blockLast(Delivery.PATIENCE);
		Function<Message, String> outline = (message) -> message.getMessageType() + message.getText()
				+ new TreeSet<>(message.getMetadata().keySet());
		assertThat(memory.get("events").stream().map(outline))
			.containsExactlyElementsOf(memory.get("stream").stream().map(outline).toList());
	}

	@ParameterizedTest
	@EnumSource(OutputMode.class)
	void toolThatReturnsDirectlyGivesTheTypedAnswer(OutputMode mode) {
		this.gemini.enqueue(Reply.call("book", "{}").withUsage(10, 2).withThoughtTokens(3));
		List<GeminiEvent> events = all(
				GeminiEvents.stream(ask().tools(book()).advisors(GeminiAdvisorParams.outputMode(mode)), Trip.class));
		assertThat(kinds(events)).containsExactly("ToolStarted", "ToolFinished", "Answer", "Finished");
		assertThat(events).contains(new Answer(new Trip("Oslo", 2)));
		assertThat(finished(events).model()).isEqualTo(GEMINI_3);
		assertThat(finished(events).usage().getTotalTokens()).isEqualTo(15);
	}

	@Test
	void toolThatReturnsDirectlyGivesText() {
		this.gemini.enqueue(Reply.call("book", "{}"));
		List<GeminiEvent> events = all(GeminiEvents.stream(ask().tools(book())));
		assertThat(kinds(events)).containsExactly("ToolStarted", "ToolFinished", "Text", "Finished");
		assertThat(json(((Text) events.get(2)).text())).isEqualTo(json(OSLO));
	}

	private static ToolCallback book() {
		return FunctionToolCallback.builder("book", () -> new Trip("Oslo", 2))
			.description("Books")
			.toolMetadata(ToolMetadata.builder().returnDirect(true).build())
			.build();
	}

	@Test
	void callsWithinTheLimitShowBeforeItEndsTheRequest() {
		this.gemini.respondWith((request) -> CALL_WEATHER.andCall("weather", "{\"city\":\"Rome\"}"));
		Applications.against(this.gemini)
			.withPropertyValues("spring.ai.tools.limits.max-calls-per-tool-default=1")
			.run((context) -> {
				ChatClient chat = context.getBean(ChatClient.Builder.class).build();
				assertThat(kindsOrFailure(GeminiEvents.stream(chat.prompt("Go").tools(this.weather))))
					.containsExactly("ToolStarted", "ToolFinished", "Text", "Finished");
				assertThat(kindsOrFailure(GeminiEvents.stream(chat.prompt("Go").tools(this.weather), Trip.class)))
					.containsExactly("ToolStarted", "ToolFinished", "GeminiToolLimitException");
			});
	}

	@Test
	void callsHaveIdsOfTheirOwnOnAModelThatGivesNone() {
		this.gemini.enqueue(CALL_WEATHER.andCall("weather", "{\"city\":\"Oslo\"}"), Reply.text("Cold"));
		assertThat(all(GeminiEvents.stream(ask(model(GEMINI_2)).tools(this.weather))))
			.filteredOn(ToolStarted.class::isInstance)
			.extracting("id")
			.hasSize(2)
			.doesNotHaveDuplicates();
	}

	@Test
	void answerGrowsOnAFallbackModelAndAcrossHops() {
		this.gemini.enqueue(Reply.error(503, "Busy"), Reply.error(503, "Busy"),
				Reply.text("{\"city\":\"Os").withContinuation("first"), Reply.text("lo\",\"days\":2}"));
		List<GeminiEvent> events = all(GeminiEvents.stream(ask(model().fallbackModels(List.of("gemini-4-neon")))
			.advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE)), Trip.class));
		assertThat(events).hasSize(4)
			.startsWith(new GeminiEvent.PartialAnswer(json("{'city':'Os'}")), new GeminiEvent.PartialAnswer(json(OSLO)),
					new Answer(new Trip("Oslo", 2)));
		assertThat(finished(events).model()).isEqualTo("gemini-4-neon");
	}

	@Test
	void citationsAreSources() {
		this.gemini.enqueue(Reply.text("To be or not").withCitation("https://play.example", 0, 5));
		List<GeminiEvent> events = all(GeminiEvents.stream(ask()));
		assertThat(kinds(events)).containsExactly("Text", "Sources", "Finished");
		assertThat(events.get(1)).extracting("citations")
			.isEqualTo(List.of(new GeminiResponse.Citation(0, 5, "To be", "https://play.example", "", "")));
	}

	@Test
	void numberOrBooleanIsAnAnswerAndNotText() {
		this.gemini.enqueue(Reply.stream("-", "4", "2\n"), Reply.stream("tr", "ue"));
		ChatClient.ChatClientRequestSpec request = ask().advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE));
		assertThat(all(GeminiEvents.stream(request, Integer.class))).hasSize(2).startsWith(new Answer(-42));
		assertThat(all(GeminiEvents.stream(request, Boolean.class))).hasSize(2).startsWith(new Answer(true));
	}

	@Test
	void proseThatStartsLikeANumberIsText() {
		this.gemini.enqueue(Reply.stream("2", " days?").andCall("weather", "{\"city\":\"Oslo\"}"), Reply.text(OSLO));
		assertThat(all(GeminiEvents.stream(ask().tools(this.weather), Trip.class))).startsWith(new Text("2 days?"));
	}

	record Trip(String city, int days) {
	}

	private record Around(int getOrder,
			BiFunction<ChatClientRequest, StreamAdvisorChain, Flux<ChatClientResponse>> around)
			implements
				StreamAdvisor {

		@Override
		public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
			return this.around.apply(request, chain);
		}

		@Override
		public String getName() {
			return "Around";
		}

	}

}
