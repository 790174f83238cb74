package dev.geminitools.execution;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.Publisher;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.InMemoryChatMemoryRepository;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallConfirmationPolicy;
import org.springframework.ai.model.tool.ToolCallConfirmationRequiredException;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabase;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;
import org.springframework.util.MimeTypeUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;

import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.approval.ApprovalRepository;
import dev.geminitools.approval.PausedTurn;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.error.GeminiApprovalException.Reason;
import dev.geminitools.error.GeminiApprovalNeededException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.internal.approval.InMemoryApprovalRepository;
import dev.geminitools.internal.springai21.MessageJson;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

@SuppressWarnings("removal")
class ApprovalOn21Tests extends AbstractApprovalOn21Tests {

	@ParameterizedTest
	@CsvSource({ "CALL,true", "STREAM,true", "CALL,false", "STREAM,false" })
	void wholeTurnGoesOnOnceWithoutMessages(Delivery delivery, boolean injected) {
		this.gemini.enqueue(Reply.thought("Look").andCall("debt", "{}"),
				Reply.text("Paying.").andCall("pay", "{\"amount\":60}"), DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = builder(context, injected).build();
			ChatResponse paused = delivery.lastResponse(chat.prompt()
				.system("Be kind")
				.messages(new UserMessage("Hello"), new AssistantMessage("Hi"))
				.user((user) -> user.text("Settle up")
					.media(MimeTypeUtils.IMAGE_PNG, new ByteArrayResource(new byte[3]))));
			PausedTurn waiting = GeminiApprovals.find(context.getBean(ChatModel.class), idOf(paused)).orElseThrow();
			assertThat(waiting.waiting()).containsOnlyKeys(ToolCallDecisions.awaitingDecision(paused));
			assertThat(waiting.expiresAt()).isAfter(Instant.now().plus(Duration.ofDays(6)));
			assertThat(this.ran).containsExactly("debt");

			assertThat(delivery.content(resume(chat, paused))).isEqualTo("Done.");
			assertRefused(Reason.ALREADY_RESUMED, () -> delivery.content(resume(chat, paused)));
			assertRefused(Reason.ALREADY_RESUMED,
					() -> delivery.content(chat.prompt()
						.messages(paused.getResult().getOutput())
						.advisors(GeminiApprovals.resume(allowAll(paused)))));
			assertThat(GeminiApprovals.find(context.getBean(ChatModel.class), idOf(paused))).isEmpty();
		});
		assertThat(this.ran).containsExactly("debt", "pay 60");
		assertThat(sent("/systemInstruction")).isEqualTo(sent(1, "/systemInstruction"));
		assertThat(sent("/contents").values()).hasSize(7)
			.startsWith(sent(1, "/contents").values().toArray(JsonNode[]::new));
		assertThat(sent("/contents/5").toString()).contains("Paying.", "\"amount\":60", "thoughtSignature");
	}

	@ParameterizedTest
	@CsvSource({ "CALL,true,false,-1", "STREAM,true,false,-1", "CALL,true,true,-1", "STREAM,true,true,-1",
			"CALL,false,true,-1", "STREAM,false,true,-1", "CALL,true,true,1", "STREAM,true,true,1",
			"STREAM,true,false,1" })
	void memoryLosesNothingOfTheTurn(Delivery delivery, boolean injected, boolean jdbc, int place) {
		EmbeddedDatabase database = new EmbeddedDatabaseBuilder().setType(EmbeddedDatabaseType.H2)
			.generateUniqueName(true)
			.addScript("org/springframework/ai/chat/memory/repository/jdbc/schema-h2.sql")
			.build();
		ChatMemory memory = MessageWindowChatMemory.builder()
			.chatMemoryRepository(jdbc ? JdbcChatMemoryRepository.builder().dataSource(database).build()
					: new InMemoryChatMemoryRepository())
			.build();
		this.gemini.enqueue(Reply.text("Hi"), calls("debt"), PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = builder(context, injected).defaultAdvisors(
					MessageChatMemoryAdvisor.builder(memory).order(ToolCallingAdvisor.DEFAULT_ORDER + place).build())
				.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
				.build();
			delivery.content(chat.prompt("Hello"));
			delivery.content(resume(chat, delivery.lastResponse(chat.prompt("Settle up"))));
		});
		database.shutdown();
		assertThat(sent("/contents")).hasSize(7);
		assertThat(this.gemini.lastRequest()).toolsThatRan().containsExactly("debt", "pay");
		assertThat(sent("/contents/5/parts/0/functionCall/args")).isEqualTo(json("{'amount':60}"));
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain("skip_thought", "c2tpcF90aG91Z2h0");
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void configuredToolPausesEveryWayAndOnlyItWaits(Way way, Delivery delivery) {
		this.gemini.enqueue(calls("debt").andCall("pay", "{\"amount\":60}").andCall("pay", "{\"amount\":7}"));
		application()
			.withBean(ToolCallConfirmationPolicy.class, () -> (call, metadata) -> call.arguments().contains("60"))
			.run((context) -> assertThat(waitingIn(() -> way.converse(context, delivery, this.till))).hasSize(1));
		this.gemini.enqueue(calls("debt").andCall("pay", "{\"amount\":60}").andCall("pay", "{\"amount\":7}"));
		application(CONFIRM_PAY)
			.run((context) -> assertThat(waitingIn(() -> way.converse(context, delivery, this.till))).hasSize(2));
		assertThat(this.ran).isEmpty();
	}

	private static List<String> waitingIn(Supplier<ChatResponse> conversation) {
		try {
			return ToolCallDecisions.awaitingDecision(conversation.get());
		}
		catch (ToolCallConfirmationRequiredException ex) {
			return ex.getToolCallIds();
		}
	}

	@Test
	void freshOptionsAreNotHandedACallThatWaits() {
		this.gemini.enqueue(PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			Prompt prompt = new Prompt("Go",
					GoogleGenAiChatOptions.builder()
						.model(GEMINI_3)
						.toolCallbacks(ToolCallbacks.from(this.till))
						.build());
			GeminiApprovalNeededException pause = assertThatExceptionOfType(GeminiApprovalNeededException.class)
				.isThrownBy(() -> Way.loop(context.getBean(ChatModel.class), Delivery.CALL, prompt))
				.withMessageContaining("getOptions().mutate()")
				.actual();
			assertThat(this.ran).isEmpty();
			resume(chat(context), pause.getResponse()).call().content();
		});
		assertThat(this.ran).containsExactly("pay 60");
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void managerThatIsGivenTheDecisionsTwicePaysOnce(boolean bean) {
		this.gemini.enqueue(PAY.andCall("pay", "{\"amount\":7}"), DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatModel model = context.getBean(ChatModel.class);
			ToolCallingManager manager = bean ? context.getBean(ToolCallingManager.class)
					: ToolCallingManager.builder().build();
			Prompt prompt = new Prompt("Go", Way.optionsOf(model, this.till));
			ChatResponse paused = model.call(prompt);
			List<String> keys = waitingIn(() -> {
				manager.executeToolCalls(prompt, paused);
				return paused;
			});
			ToolCallDecisions decisions = ToolCallDecisions.of(ToolCallDecision.allow(keys.get(0)),
					ToolCallDecision.deny(keys.get(1)));
			List<Message> history = manager.executeToolCalls(prompt, paused, decisions).conversationHistory();
			assertRefused(Reason.ALREADY_RESUMED, () -> manager.executeToolCalls(prompt, paused, decisions));
			model.call(new Prompt(history, prompt.getOptions()));
			assertRefused(Reason.ALREADY_RESUMED, () -> manager.executeToolCalls(prompt, paused, decisions));
		});
		assertThat(this.ran).containsExactly("pay 60");
		assertThat(results()).containsExactly(json("{'result':'Paid'}"),
				json("{'error':'Not run. The user did not allow this tool call.'}"));
	}

	@ParameterizedTest
	@CsvSource({ "true,true", "true,false", "false,false" })
	void policyIsAskedOnceAndBeforeAnyTool(boolean injected, boolean parallel) {
		List<String> asked = new CopyOnWriteArrayList<>();
		this.gemini.enqueue(PAY.andCall("pay", "{\"amount\":7}"), DONE);
		application("gemini-tools.execution[0].match=*", "gemini-tools.execution[0].parallel=" + parallel)
			.withBean(ToolCallConfirmationPolicy.class, () -> (call, metadata) -> {
				asked.add(call.arguments());
				return !this.ran.isEmpty();
			})
			.run((context) -> assertThat(GeminiEvents.stream(builder(context, injected).build().prompt("Go"))
				.map(GeminiEvent::kind)
				.collectList()
				.block(Delivery.PATIENCE)).doesNotContain("ApprovalNeeded"));
		assertThat(asked).hasSize(2);
		assertThat(this.ran).containsExactlyInAnyOrder("pay 60", "pay 7");
	}

	@ParameterizedTest
	@CsvSource({ "CALL,true", "STREAM,true", "CALL,false", "STREAM,false" })
	void editedCallThatBreaksItsBoundsIsNotRun(Delivery delivery, boolean injected) {
		this.gemini.enqueue(PAY, DONE, PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = builder(context, injected).build();
			for (int amount : List.of(-9999, 30)) {
				ChatResponse paused = delivery.lastResponse(chat.prompt("Go"));
				delivery.content(chat.prompt()
					.messages(new UserMessage("Go"),
							GuardMatrixTests.withArguments(paused, "{\"amount\":" + amount + "}")
								.getResult()
								.getOutput())
					.advisors(GeminiApprovals.resume(allowAll(paused))));
			}
		});
		assertThat(sent(1, "/contents/2/parts/0/functionResponse/response/error").asString())
			.startsWith("Not run. Correct this");
		assertThat(this.ran).containsExactly("pay 30");
	}

	@ParameterizedTest
	@CsvSource({ "true,prompted", "true,tool", "true,native", "false,prompted" })
	void typedAnswerThatPausesThrowsThePauseAndComesOnResuming(boolean injected, String mode) {
		this.gemini.enqueue(PAY,
				"tool".equals(mode) ? Reply.call("final_answer", "{\"paid\":60}") : Reply.text("{\"paid\":60}"));
		application(CONFIRM_PAY, "gemini-tools.output.mode=" + mode).run((context) -> {
			ChatClient chat = builder(context, injected).build();
			GeminiApprovalNeededException pause = assertThatExceptionOfType(GeminiApprovalNeededException.class)
				.isThrownBy(() -> chat.prompt("Go").call().entity(Receipt.class))
				.actual();
			assertThat(pause.getMessage()).doesNotContain(pause.getApprovalId());
			assertThat(chat.prompt()
				.advisors(GeminiApprovals.resume(pause.getApprovalId(), allowAll(pause.getResponse())))
				.call()
				.entity(Receipt.class)).isEqualTo(new Receipt(60));
		});
		assertThat(this.ran).containsExactly("pay 60");
	}

	@ParameterizedTest
	@EnumSource
	void turnBelongsToItsConversationAndWaitsThroughResumesThatFailEarly(Delivery delivery) {
		this.gemini.enqueue(PAY, Reply.error(403, "No"), Reply.error(403, "No"));
		Consumer<ChatClient.AdvisorSpec> ada = (spec) -> spec.param(ChatMemory.CONVERSATION_ID, "ada");
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = chat(context);
			ChatResponse paused = delivery.lastResponse(chat.prompt("Go").advisors(ada));
			assertRefused(Reason.OTHER_CONVERSATION, () -> delivery.content(resume(chat, paused)));
			assertRefused(Reason.OTHER_CONVERSATION, () -> delivery
				.content(resume(chat, paused).advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "bob"))));
			assertThatExceptionOfType(GeminiRequestException.class)
				.isThrownBy(() -> delivery
					.content(resume(context.getBean(ChatClient.Builder.class).build(), paused).advisors(ada)))
				.withMessageContaining("does not offer");
			assertThatIllegalArgumentException().isThrownBy(() -> delivery.content(chat.prompt()
				.advisors(ada)
				.advisors(GeminiApprovals.resume(idOf(paused), ToolCallDecisions.of(ToolCallDecision.allow("typo"))))));
			assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> delivery.content(chat.prompt()
				.advisors(ada)
				.advisors(GeminiApprovals.resume(idOf(paused), ToolCallDecisions.of()))));
			assertThat(this.ran).isEmpty();

			assertThatExceptionOfType(GeminiApiException.class)
				.isThrownBy(() -> delivery.content(resume(chat, paused).advisors(ada)));
			assertRefused(Reason.ALREADY_RESUMED, () -> delivery.content(resume(chat, paused).advisors(ada)));
		});
		assertThat(this.ran).containsExactly("pay 60");
	}

	@Test
	void turnsThatLookAlikeAreDifferentTurns() {
		Reply same = Reply.parts("{\"functionCall\":{\"id\":\"1\",\"name\":\"pay\",\"args\":{\"amount\":60}}}");
		this.gemini.enqueue(same, same, DONE, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = chat(context);
			for (ChatResponse paused : List.of(chat.prompt("Go").call().chatResponse(),
					chat.prompt("Go").call().chatResponse())) {
				chat.prompt()
					.messages(new UserMessage("Go"), paused.getResult().getOutput())
					.advisors(GeminiApprovals.resume(allowAll(paused)))
					.call()
					.content();
			}
		});
		assertThat(this.ran).containsExactly("pay 60", "pay 60");
	}

	@Test
	void messageThatAStoreHasStrippedIsTheSameTurn() {
		this.gemini.enqueue(PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = chat(context);
			ChatResponse paused = chat.prompt("Go").call().chatResponse();
			chat.prompt()
				.messages(AssistantMessage.builder()
					.content("")
					.toolCalls(paused.getResult().getOutput().getToolCalls())
					.build())
				.advisors(GeminiApprovals.resume(allowAll(paused)))
				.call()
				.content();
			assertRefused(Reason.ALREADY_RESUMED, () -> resume(chat, paused).call().content());
		});
		assertThat(sent("/contents/0/parts/0/text").asString()).isEqualTo("Go");
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain("skip_thought", "c2tpcF90aG91Z2h0");
	}

	@Test
	void turnOfAnotherInstanceIsRefusedWithTheSettingToChange() {
		this.gemini.enqueue(PAY);
		AtomicReference<ChatResponse> paused = new AtomicReference<>();
		application(CONFIRM_PAY).run((context) -> paused.set(chat(context).prompt("Go").call().chatResponse()));
		AssistantMessage message = paused.get().getResult().getOutput();
		application(CONFIRM_PAY).run((context) -> {
			List<ChatClient.ChatClientRequestSpec> resumes = new ArrayList<>(
					List.of(resume(chat(context), paused.get())));
			for (Message kept : List.of(message, AssistantMessage.builder().parts(message.getParts()).build(),
					AssistantMessage.builder().content("").toolCalls(message.getToolCalls()).build())) {
				resumes.add(
						chat(context).prompt().messages(kept).advisors(GeminiApprovals.resume(allowAll(paused.get()))));
			}
			assertThat(resumes).allSatisfy((resume) -> assertThatExceptionOfType(GeminiApprovalException.class)
				.isThrownBy(() -> resume.call().content())
				.withMessageContaining("gemini-tools.approvals.store"));
		});
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void messageThatTheReleaseBeforeStoredTurnsPausedIsResumedOnce(boolean withMetadata) throws IOException {
		this.gemini.enqueue(DONE);
		AssistantMessage stored = (AssistantMessage) MessageJson.read(Json.MAPPER
			.readTree(new ClassPathResource("stored/c89723e/paused-message.json").getContentAsByteArray()));
		AssistantMessage paused = withMetadata ? stored : AssistantMessage.builder().parts(stored.getParts()).build();
		application(CONFIRM_PAY).run((context) -> {
			Function<Message, String> resume = (message) -> chat(context).prompt()
				.messages(new UserMessage("Go"), message)
				.advisors(GeminiApprovals
					.resume(ToolCallDecisions.of(ToolCallDecision.allow(paused.getToolCalls().get(0).id()))))
				.call()
				.content();
			assertThat(resume.apply(paused)).isEqualTo("Done.");
			assertRefused(Reason.ALREADY_RESUMED, () -> resume.apply(paused));
			assertRefused(Reason.ALREADY_RESUMED, () -> resume.apply(stored));
			assertRefused(Reason.ALREADY_RESUMED,
					() -> resume.apply(GuardMatrixTests
						.withArguments(new ChatResponse(List.of(new Generation(stored))), "{\"amount\":61}")
						.getResult()
						.getOutput()));
		});
		assertThat(this.ran).containsExactly("pay 60");
	}

	@Test
	void turnStoredInVersion1IsResumedWholeAndANewerOneIsLeftAlone() throws IOException {
		this.gemini.enqueue(DONE);
		String stored = new ClassPathResource("stored/paused-turn-1.json").getContentAsString(StandardCharsets.UTF_8);
		application(CONFIRM_PAY).run((context) -> {
			String id = UUID.randomUUID().toString();
			String newer = UUID.randomUUID().toString();
			ApprovalRepository repository = context.getBean(ApprovalRepository.class);
			repository.add("turn:" + id, stored, Instant.MAX);
			repository.add("turn:" + newer, stored.replaceFirst("\"version\":1", "\"version\":2"), Instant.MAX);
			String key = GeminiApprovals.find(context.getBean(ChatModel.class), id)
				.orElseThrow()
				.waiting()
				.keySet()
				.iterator()
				.next();
			ToolCallDecisions allow = ToolCallDecisions.of(ToolCallDecision.allow(key));
			assertThatExceptionOfType(GeminiRequestException.class)
				.isThrownBy(
						() -> chat(context).prompt().advisors(GeminiApprovals.resume(newer, allow)).call().content())
				.withMessageContaining("newer version");
			chat(context).prompt().advisors(GeminiApprovals.resume(id, allow)).call().content();
		});
		assertThat(this.gemini.lastRequest()).toolsThatRan().containsExactly("debt", "pay");
		assertThat(this.gemini.lastRequest().rawBody())
			.contains("Be kind", "Settle up", "Look", "Paying.", "inlineData")
			.doesNotContain("skip_thought", "c2tpcF90aG91Z2h0");
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void eventGivesTheIdAndTheKeysAlsoOfAManagersOwnPolicy(boolean ownPolicy) {
		this.gemini.enqueue(PAY, DONE);
		(ownPolicy ? application().withBean(ToolCallingManager.class,
				() -> ToolCallingManager.builder()
					.toolCallConfirmationPolicy(ToolCallConfirmationPolicy.forTools("pay"))
					.build())
				: application(CONFIRM_PAY))
			.run((context) -> {
				GeminiEvent.ApprovalNeeded event = GeminiEvents.stream(chat(context).prompt("Go"))
					.ofType(GeminiEvent.ApprovalNeeded.class)
					.blockLast(Delivery.PATIENCE);
				assertThat(ToolCallDecisions.awaitingDecision(event.response()))
					.containsExactly(event.calls().get(0).id());
				assertThat(event.approvalId()).isEqualTo(idOf(event.response()));
				assertThat(GeminiEvents.stream(resume(chat(context), event.response()))
					.map(GeminiEvent::kind)
					.collectList()
					.block(Delivery.PATIENCE)).containsExactly("ToolStarted", "ToolFinished", "Text", "Finished");
			});
	}

	@Test
	void turnExpires() {
		this.gemini.enqueue(PAY);
		application(CONFIRM_PAY, "gemini-tools.approvals.time-to-live=1ms").run((context) -> {
			ChatResponse paused = chat(context).prompt("Go").call().chatResponse();
			Awaitility.await()
				.until(() -> GeminiApprovals.find(context.getBean(ChatModel.class), idOf(paused)).isEmpty());
			assertRefused(Reason.NOT_FOUND, () -> resume(chat(context), paused).call().content());
		});
	}

	@Test
	void turnThatPausesAgainKeepsAllItsRounds() {
		this.gemini.enqueue(calls("debt"), PAY, Reply.call("pay", "{\"amount\":7}"), DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = chat(context);
			resume(chat, resume(chat, chat.prompt("Go").call().chatResponse()).call().chatResponse()).call().content();
		});
		assertThat(this.ran).containsExactly("debt", "pay 60", "pay 7");
		assertThat(this.gemini.lastRequest()).toolsThatRan().containsExactly("debt", "pay", "pay");
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void misspelledToolGetsAWarningWithTheNearestName(CapturedOutput output) {
		application("spring.ai.tools.confirmation.tools=pya,debt").withBean(Till.class, () -> this.till)
			.run((context) -> assertThat(context).hasNotFailed());
		assertThat(output)
			.contains("'pya' in spring.ai.tools.confirmation.tools matches no known tool. The nearest name is 'pay'.")
			.doesNotContain("'debt' in");
	}

	@Test
	void applicationsOwnRepositoryKeepsTheTurn() {
		ApprovalRepository own = new InMemoryApprovalRepository();
		this.gemini.enqueue(PAY, DONE);
		AtomicReference<ChatResponse> paused = new AtomicReference<>();
		ApplicationContextRunner instance = application(CONFIRM_PAY).withBean(ApprovalRepository.class, () -> own);
		instance.run((context) -> paused.set(chat(context).prompt("Go").call().chatResponse()));
		assertThat(own.find("turn:" + idOf(paused.get()))).startsWith("{\"version\":1,");
		instance.run((context) -> resume(chat(context), paused.get()).call().content());
		assertThat(own.find("turn:" + idOf(paused.get()))).isNull();
		assertThat(this.ran).containsExactly("pay 60");
	}

	@Test
	void fullMemoryRefusesNewTurnsAndDropsOnlyExpiredOnes() {
		ApprovalRepository memory = new InMemoryApprovalRepository();
		String large = "x".repeat(15_999_800);
		Instant tomorrow = Instant.now().plus(Duration.ofDays(1));
		memory.add("expired", large, Instant.now().minusSeconds(1));
		memory.add("key1", large, tomorrow);
		memory.add("key2", large, tomorrow);
		assertThatExceptionOfType(GeminiRequestException.class)
			.isThrownBy(() -> memory.add("key3", "x".repeat(100), Instant.MAX))
			.withMessageContaining("is full");
		assertThat(memory.add("resumed:1", tomorrow.toString(), tomorrow)).isTrue();
		assertThat(Stream.of("expired", "key1", "key2", "key3").map((key) -> memory.find(key) != null))
			.containsExactly(false, true, true, false);
		assertThatExceptionOfType(GeminiRequestException.class)
			.isThrownBy(() -> memory.add("key4", large + large, Instant.MAX))
			.withMessageContaining("gemini-tools.approvals.store");
	}

	@Test
	void concurrentResumesStopsAndFailuresRunNoToolTwiceOrUnallowed() {
		Random random = new Random(23);
		Map<String, AtomicInteger> runs = new ConcurrentHashMap<>();
		ToolCallback pay = FunctionToolCallback
			.<Receipt, Integer>builder("pay",
					(input) -> runs.computeIfAbsent(String.valueOf(input.paid()), (key) -> new AtomicInteger())
						.incrementAndGet())
			.inputType(Receipt.class)
			.build();
		this.gemini.respondWith((request) -> {
			int turn = request.body().at("/contents/0/parts/0/text").asInt();
			if (request.body().get("contents").size() == 1) {
				return Reply.call("pay", "{\"paid\":" + turn + "}");
			}
			return (turn % 3 == 0) ? Reply.error(403, "No") : DONE;
		});
		Set<String> allowed = new HashSet<>();
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = context.getBean(ChatClient.Builder.class).defaultTools(pay).build();
			for (int turn = 0; turn < 60; turn++) {
				ChatResponse paused = chat.prompt(String.valueOf(turn)).call().chatResponse();
				boolean allows = turn % 4 != 0;
				ToolCallDecisions decisions = allows ? allowAll(paused) : ToolCallDecisions.of();
				Supplier<ChatClient.ChatClientRequestSpec> resume = () -> chat.prompt()
					.advisors(GeminiApprovals.resume(idOf(paused), decisions));
				List<Publisher<?>> racers = new ArrayList<>(List.of(
						Mono.fromRunnable(() -> resume.get().call().content()).subscribeOn(Schedulers.boundedElastic()),
						resume.get().stream().content(), GeminiEvents.stream(resume.get()),
						resume.get().stream().content().take(Duration.ofNanos(random.nextInt(3_000_000)))));
				Collections.shuffle(racers, random);
				Flux.fromIterable(racers)
					.flatMap((racer) -> Flux.from(racer).onErrorComplete())
					.blockLast(Delivery.PATIENCE);
				if (allows) {
					allowed.add(String.valueOf(turn));
				}
			}
		});
		assertThat(runs).hasSizeGreaterThan(10).allSatisfy((turn, count) -> {
			assertThat(count).as("the runs of turn %s", turn).hasValue(1);
			assertThat(allowed).contains(turn);
		});
	}

	record Receipt(int paid) {
	}

}
