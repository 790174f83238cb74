package dev.geminitools.event;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.SafeGuardAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.util.MimeTypeUtils;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.event.GeminiEvent.Answer;
import dev.geminitools.event.GeminiEvent.Correction;
import dev.geminitools.event.GeminiEvent.Finished;
import dev.geminitools.event.GeminiEvent.PartialAnswer;
import dev.geminitools.event.GeminiEvent.Sources;
import dev.geminitools.event.GeminiEvent.Text;
import dev.geminitools.event.GeminiEvent.Thought;
import dev.geminitools.event.GeminiEvent.ToolFinished;
import dev.geminitools.event.GeminiEvent.ToolStarted;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Gate;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.tool.GeminiToolCallbacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class GeminiEventsTests extends AbstractGeminiTests {

	private static final String OSLO = "{\"city\":\"Oslo\",\"days\":2}";

	private final CountDownLatch release = new CountDownLatch(1);

	private final CountDownLatch running = new CountDownLatch(1);

	private final CountDownLatch interrupted = new CountDownLatch(1);

	private final ToolCallback slow = FunctionToolCallback.builder("slow", () -> {
		try {
			this.running.countDown();
			this.release.await();
		}
		catch (InterruptedException ex) {
			this.interrupted.countDown();
		}
		return "done";
	}).description("Waits").build();

	private static List<GeminiEvent> all(Flux<GeminiEvent> events) {
		return events.collectList().block(Delivery.PATIENCE);
	}

	private static List<String> kinds(List<GeminiEvent> events) {
		return events.stream().map(GeminiEvent::kind).toList();
	}

	private Flux<GeminiEvent> trip(OutputMode mode) {
		return GeminiEvents.stream(ask().tools(this.weather).advisors(GeminiAdvisorParams.outputMode(mode)),
				Trip.class);
	}

	@Test
	void toolRoundArrivesInOrderAndBeforeTheReplyEnds() throws InterruptedException {
		Gate gate = new Gate();
		this.gemini.enqueue(Reply.thought("Hm").andText("Wait. ").andCall("slow", "{}").withUsage(10, 1),
				Reply.stream("Co", "ld").withUsage(20, 2).withThoughtTokens(5).withGate(gate));
		EventLog events = new EventLog(GeminiEvents.stream(ask().tools(this.slow)));
		assertThat(events.next(Thought.class).text()).isEqualTo("Hm");
		assertThat(events.next(Text.class).text()).isEqualTo("Wait. ");
		ToolStarted started = events.next(ToolStarted.class);
		this.release.countDown();
		assertThat(events.next(ToolFinished.class))
			.extracting(ToolFinished::id, ToolFinished::result, ToolFinished::error)
			.containsExactly(started.id(), "\"done\"", null);
		assertThat(events.next(Text.class).text()).isEqualTo("Co");
		gate.open();
		assertThat(events.next(Text.class).text()).isEqualTo("ld");
		Finished finished = events.next(Finished.class);
		assertThat(finished).extracting(Finished::finishReason, Finished::model).containsExactly("STOP", GEMINI_3);
		assertThat(finished.usage().getTotalTokens()).isEqualTo(38);
		assertThat(finished.response().getResult().getOutput().getText()).isEqualTo("Wait. Cold");
		assertThat(GeminiResponse.from(finished.response()).thoughts()).isEqualTo("Hm");
	}

	@Test
	void parallelToolsFinishAsTheyEnd() {
		this.gemini.enqueue(Reply.call("slow", "{}").andCall("weather", "{\"city\":\"Oslo\"}"), Reply.text("ok"));
		Applications.against(this.gemini)
			.withBean("slow", ToolCallback.class, () -> this.slow)
			.withBean("weather", ToolCallback.class, () -> this.weather)
			.withPropertyValues("gemini-tools.include=*", "gemini-tools.execution[0].match=*",
					"gemini-tools.execution[0].parallel=true")
			.run((context) -> {
				List<GeminiEvent> events = all(
						GeminiEvents.stream(context.getBean(ChatClient.Builder.class).build().prompt("Go"))
							.doOnNext((event) -> {
								if (event instanceof ToolFinished) {
									this.release.countDown();
								}
							}));
				assertThat(events).filteredOn(ToolFinished.class::isInstance)
					.extracting("name")
					.containsExactly("weather", "slow");
				assertThat(kinds(events)).hasSize(6)
					.startsWith("ToolStarted")
					.endsWith("ToolFinished", "Text", "Finished");
			});
	}

	@Test
	void toolHasItsRealNameAndCheckedArgumentsAndMayFail() {
		ToolCallback print = FunctionToolCallback.<Trip, String>builder("3d print", (trip) -> {
			throw new IllegalStateException("No paper");
		}).description("Prints").inputType(Trip.class).build();
		String alias = model().build().describe(print).wireName();
		this.gemini.enqueue(Reply.call(alias, "{}"), Reply.call(alias, text("{'city':'Oslo','days':'2'}")),
				Reply.text("Sorry"));
		List<GeminiEvent> events = all(GeminiEvents.stream(ask().tools(print)));
		assertThat(kinds(events)).containsExactly("Correction", "ToolStarted", "ToolFinished", "Text", "Finished");
		assertThat(((Correction) events.get(0)).reason()).contains("3d print", "/city");
		assertThat(events.get(1)).extracting("name", "arguments").containsExactly("3d print", json(OSLO));
		assertThat(events.get(2)).extracting("result", "error").containsExactly(null, "No paper");
	}

	@ParameterizedTest
	@CsvSource({ "NATIVE,'',''", "PROMPTED,'```json\n','\n```'" })
	void answerGrowsBeforeTheReplyEnds(OutputMode mode, String before, String after) throws InterruptedException {
		Gate gate = new Gate();
		this.gemini.enqueue(Reply.stream(before + "{\"city\":\"Os", "lo\",\"da", "ys\":2}" + after).withGate(gate));
		EventLog events = new EventLog(trip(mode));
		assertThat(events.next(PartialAnswer.class).value()).isEqualTo(json("{'city':'Os'}"));
		gate.release();
		assertThat(events.next(PartialAnswer.class).value()).isEqualTo(json("{'city':'Oslo'}"));
		gate.open();
		assertThat(events.next(PartialAnswer.class).value()).isEqualTo(json(OSLO));
		assertThat(events.next(Answer.class).value()).isEqualTo(new Trip("Oslo", 2));
		events.next(Finished.class);
	}

	@Test
	void answerThatBreaksItsSchemaIsTakenBackAndTheMemoryKeepsOnlyTheGoodOne() throws InterruptedException {
		Gate gate = new Gate();
		this.gemini.enqueue(Reply.text("{\"city\":7}"),
				Reply.stream("{\"city\":\"Oslo\",", "\"days\":2}").withGate(gate));
		ChatMemory memory = MessageWindowChatMemory.builder().build();
		EventLog events = new EventLog(
				GeminiEvents.stream(ask().advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE))
					.advisors(MessageChatMemoryAdvisor.builder(memory).build())
					.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1")), Trip.class));
		assertThat(events.next(PartialAnswer.class).value()).isEqualTo(json("{'city':7}"));
		assertThat(events.next(Correction.class).reason()).contains("/city");
		assertThat(events.next(PartialAnswer.class).value()).isEqualTo(json("{'city':'Oslo'}"));
		gate.open();
		events.next(PartialAnswer.class);
		assertThat(events.next(Answer.class).value()).isEqualTo(new Trip("Oslo", 2));
		events.next(Finished.class);
		assertThat(memory.get("1")).extracting(Message::getText).containsExactly("Go", OSLO);
	}

	@Test
	void proseIsTextAndAnAnswerBeforeACallIsTakenBack() {
		this.gemini.enqueue(Reply.text("Let me look.").andCall("weather", "{\"city\":\"Oslo\"}"),
				Reply.text("{\"city\":\"Guess\"}").andCall("weather", "{\"city\":\"Rome\"}"), Reply.text(OSLO));
		assertThat(kinds(all(trip(OutputMode.NATIVE)))).containsExactly("Text", "ToolStarted", "ToolFinished",
				"PartialAnswer", "Correction", "ToolStarted", "ToolFinished", "PartialAnswer", "Answer", "Finished");
	}

	@Test
	void toolModeGivesAGenericAnswerWholeAndHidesItsFunction() {
		this.gemini.enqueue(Reply.call("final_answer", "{\"value\":[" + OSLO + "]}"));
		List<GeminiEvent> events = all(
				GeminiEvents.stream(ask().advisors(GeminiAdvisorParams.outputMode(OutputMode.TOOL)),
						new ParameterizedTypeReference<List<Trip>>() {
						}));
		assertThat(events).hasSize(2).startsWith(new Answer(List.of(new Trip("Oslo", 2))));
	}

	@ParameterizedTest
	@EnumSource(value = OutputMode.class, names = { "NATIVE", "PROMPTED" })
	void answerThatStaysWrongIsTheError(OutputMode mode) {
		this.gemini.respondWith((request) -> Reply.text("{\"days\":\"many\"}"));
		assertThatExceptionOfType(GeminiOutputException.class).isThrownBy(() -> all(trip(mode)))
			.withMessageContaining("many");
	}

	@Test
	void sourcesOfAToolRoundComeOnceAndBeforeItsTools() {
		this.gemini.enqueue(Reply.text("News. ")
			.andCall("weather", "{\"city\":\"Oslo\"}")
			.withSearch("oslo")
			.withSource("Paper", "https://paper.example"), Reply.text("Cold."));
		List<GeminiEvent> events = all(GeminiEvents.stream(ask().tools(this.weather, BuiltinTools.googleSearch())));
		assertThat(kinds(events)).containsExactly("Text", "Sources", "ToolStarted", "ToolFinished", "Text", "Finished");
		assertThat(((Sources) events.get(1)).sources()).extracting("title").containsExactly("Paper");
	}

	@ParameterizedTest
	@ValueSource(ints = { ToolCallingAdvisor.DEFAULT_ORDER, ToolCallingAdvisor.DEFAULT_ORDER - 200 })
	void orderSurvivesASlowAdvisorOnAnotherThreadWhereverTheToolLoopIs(int loopOrder) {
		this.gemini.enqueue(Reply.text("a").andCall("weather", "{\"city\":\"Oslo\"}"), Reply.text("b"));
		StreamAdvisor delaying = new Changing(ToolCallingAdvisor.DEFAULT_ORDER - 100,
				(chunks) -> chunks.delayElements(Duration.ofMillis(20)));
		assertThat(kinds(all(GeminiEvents.stream(ask().tools(this.weather)
			.advisors(delaying, ToolCallingAdvisor.builder().advisorOrder(loopOrder).build())))))
			.containsExactly("Text", "ToolStarted", "ToolFinished", "Text", "Finished");
	}

	@Test
	void advisorThatAnswersItselfGivesText() {
		assertThat(kinds(all(
				GeminiEvents.stream(ask().advisors(SafeGuardAdvisor.builder().sensitiveWords(List.of("Go")).build())))))
			.containsExactly("Text", "Finished");
	}

	@Test
	void cancellingClosesTheConnection() throws InterruptedException {
		this.gemini.enqueue(Reply.text("a").thenSilence());
		EventLog events = new EventLog(GeminiEvents.stream(ask()));
		events.next(Text.class);
		assertThat(this.gemini.activeExchanges()).isOne();
		events.cancel();
		Awaitility.await().until(() -> this.gemini.activeExchanges() == 0);
	}

	@Test
	void cancellingStopsTheTools() throws InterruptedException {
		this.gemini.enqueue(Reply.call("slow", "{}").andCall("weather", "{\"city\":\"Oslo\"}"));
		EventLog events = new EventLog(GeminiEvents.stream(ask().tools(this.slow, this.weather)));
		events.next(ToolStarted.class);
		this.running.await();
		events.cancel();
		Awaitility.await().during(Duration.ofMillis(300)).until(() -> this.weather.inputs().isEmpty());
		assertThat(this.interrupted.await(30, TimeUnit.SECONDS)).isTrue();
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@Test
	void nothingIsSentBeforeSubscriptionAndSubscribersSeeOnlyTheirOwnEvents() {
		AtomicInteger cities = new AtomicInteger();
		this.gemini.respondWith((request) -> {
			List<String> asked = request.body().get("contents").findValuesAsString("city");
			return asked.isEmpty() ? Reply.call("weather", "{\"city\":\"" + cities.incrementAndGet() + "\"}")
					: Reply.text(asked.get(0));
		});
		Flux<GeminiEvent> events = GeminiEvents.stream(ask().tools(this.weather));
		assertThat(this.gemini.requests()).isEmpty();
		assertThat(Flux.range(0, 20)
			.flatMap((index) -> events.subscribeOn(Schedulers.parallel()).collectList())
			.collectList()
			.block(Delivery.PATIENCE)).hasSize(20).allSatisfy((own) -> {
				assertThat(kinds(own)).containsExactly("ToolStarted", "ToolFinished", "Text", "Finished");
				assertThat(own.get(2))
					.isEqualTo(new Text(((ToolStarted) own.get(0)).arguments().get("city").asString()));
			});
	}

	@Test
	void everyEventSerializesWithItsKindAndWithoutSignaturesOrMedia() {
		this.gemini.enqueue(
				Reply.thought("Hm").andText("Look").andCall("photo", "{}").withSource("A", "https://a.example"),
				Reply.text("{}"), Reply.text(OSLO).withThoughtTokens(3));
		List<GeminiEvent> events = all(
				GeminiEvents.stream(ask().tools((Object[]) GeminiToolCallbacks.from(new Camera()))
					.advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE)), Trip.class));
		JsonNode json = JsonMapper.shared().readTree(JsonMapper.shared().writeValueAsString(events));
		assertThat(json.valueStream().map((event) -> event.get("kind").asString())).isEqualTo(kinds(events))
			.contains("Thought", "Text", "Sources", "ToolStarted", "ToolFinished", "PartialAnswer", "Correction",
					"Answer", "Finished");
		assertThat(json.get(json.size() - 2)).isEqualTo(json("{'kind':'Answer','value':" + OSLO + "}"));
		assertThat(json.get(json.size() - 1).propertyNames()).containsExactlyInAnyOrder("kind", "finishReason", "model",
				"usage");
		assertThat(json.get(json.size() - 1).at("/usage/thoughtsTokenCount").asInt()).isEqualTo(3);
		assertThat(events).filteredOn(ToolFinished.class::isInstance).flatExtracting("media").hasSize(1);
		assertThat(json.toString()).doesNotContain("AQIDBAUG",
				sent("/contents").findValue("thoughtSignature").asString());
	}

	@Test
	void megabyteInSmallChunksIsShownThinnedOut() {
		String answer = "{\"days\":2,\"city\":\"" + "x".repeat(1 << 20) + "\"}";
		this.gemini.enqueue(Reply.stream(IntStream.iterate(0, (start) -> start < answer.length(), (start) -> start + 20)
			.mapToObj((start) -> answer.substring(start, Math.min(start + 20, answer.length())))
			.toArray(String[]::new)));
		List<GeminiEvent> events = trip(OutputMode.NATIVE).collectList().block();
		assertThat(events).hasSizeBetween(200, 400);
		assertThat(((Trip) ((Answer) events.get(events.size() - 2)).value()).city()).hasSize(1 << 20);
	}

	record Trip(String city, int days) {
	}

	static class Camera {

		@Tool
		Media photo() {
			return Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(new byte[] { 1, 2, 3, 4, 5, 6 }).build();
		}

	}

	private record Changing(int getOrder, UnaryOperator<Flux<ChatClientResponse>> change) implements StreamAdvisor {

		@Override
		public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
			return this.change.apply(chain.nextStream(request));
		}

		@Override
		public String getName() {
			return "Changing";
		}

	}

}
