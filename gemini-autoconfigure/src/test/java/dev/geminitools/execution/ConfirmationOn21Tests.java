package dev.geminitools.execution;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.MessageType;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.context.ApplicationContext;
import reactor.core.publisher.Mono;

import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class ConfirmationOn21Tests extends AbstractExecutionTests {

	private static final String CONFIRM_REFUND = "spring.ai.tools.confirmation.tools=refund";

	private ChatClient chat;

	private ToolCallingManager manager;

	private List<ToolCallback> tools;

	private void start(ApplicationContext context, ToolCallback... tools) {
		this.chat = context.getBean(ChatClient.Builder.class).defaultTools((Object[]) tools).build();
		this.manager = context.getBean(ToolCallingManager.class);
		this.tools = List.of(tools);
	}

	private List<Message> resume(List<Message> conversation, ChatResponse paused, ToolCallDecisions decisions) {
		Prompt prompt = new Prompt(conversation, GoogleGenAiChatOptions.builder().toolCallbacks(this.tools).build());
		return this.manager.executeToolCalls(prompt, paused, decisions).conversationHistory();
	}

	private static ToolCallDecisions allow(ChatResponse paused, Set<String> approved) {
		List<String> waiting = ToolCallDecisions.awaitingDecision(paused);
		return new ToolCallDecisions(ToolCallDecisions.toolCallKeys(paused.getResult().getOutput())
			.stream()
			.map((key) -> (approved.contains(key) || !waiting.contains(key)) ? ToolCallDecision.allow(key)
					: ToolCallDecision.deny(key))
			.toList());
	}

	@ParameterizedTest
	@CsvSource({ "CALL,false", "CALL,true", "STREAM,false", "STREAM,true" })
	void noToolRunsBeforeTheDecisionAndADeniedOneNever(Delivery delivery, boolean parallel) {
		this.gemini.enqueue(calls("lookup", "refund", "refund"), DONE);
		application(CONFIRM_REFUND, "gemini-tools.execution[0].match=*",
				"gemini-tools.execution[0].parallel=" + parallel)
			.run((context) -> {
				start(context, tool("lookup"), tool("refund"));
				ChatResponse paused = delivery.lastResponse(this.chat.prompt("Go"));
				List<String> waiting = ToolCallDecisions.awaitingDecision(paused);
				assertThat(waiting).hasSize(2);
				assertThat(this.ran).isEmpty();
				List<Message> history = resume(List.of(new UserMessage("Go")), paused,
						allow(paused, Set.of(waiting.get(1))));
				assertThat(delivery.content(this.chat.prompt().messages(history))).isEqualTo("Done.");
			});
		assertThat(this.ran).containsExactlyInAnyOrder("lookup", "refund");
		assertThat(results()).containsExactly(json("{'result':'lookup ran'}"),
				json("{'error':'Not run. The user did not allow this tool call.'}"), json("{'result':'refund ran'}"));
		assertThat(this.gemini.lastRequest().rawBody()).contains("thoughtSignature")
			.doesNotContain("skip_thought_signature");
	}

	@ParameterizedTest
	@EnumSource
	void resumedTurnHasTimeoutsParallelismAndDeferredResults(Delivery delivery) {
		CountDownLatch both = new CountDownLatch(2);
		this.gemini.enqueue(calls("refund", "refund", "slow"), DONE);
		application(ALL_PARALLEL)
			.withPropertyValues(CONFIRM_REFUND, "gemini-tools.execution[1].match=slow",
					"gemini-tools.execution[1].timeout=100ms")
			.run((context) -> {
				start(context, tool("refund", () -> Mono.just(meet(both, "Refunded"))), tool("slow", Mono::never));
				ChatResponse paused = delivery.lastResponse(this.chat.prompt("Go"));
				List<Message> history = resume(List.of(new UserMessage("Go"), paused.getResult().getOutput()), paused,
						allow(paused, Set.copyOf(ToolCallDecisions.awaitingDecision(paused))));
				assertThat(history).hasSize(3);
				delivery.content(this.chat.prompt().messages(history));
			});
		assertThat(results()).hasSize(3).startsWith(json("{'result':'Refunded'}"), json("{'result':'Refunded'}"));
		assertThat(results().get(2).path("error").asString()).contains("outcome is unknown");
	}

	@Test
	void missingDecisionIsRefusedBeforeAnyToolRuns() {
		this.gemini.enqueue(calls("refund", "refund"));
		application(ALL_PARALLEL).withPropertyValues(CONFIRM_REFUND).run((context) -> {
			start(context, tool("refund"));
			ChatResponse paused = this.chat.prompt("Go").call().chatResponse();
			ToolCallDecisions first = ToolCallDecisions
				.of(ToolCallDecision.allow(ToolCallDecisions.awaitingDecision(paused).get(0)));
			assertThatIllegalArgumentException().isThrownBy(() -> resume(List.of(new UserMessage("Go")), paused, first))
				.withMessageContaining("needs a decision");
		});
		assertThat(this.ran).isEmpty();
	}

	@ParameterizedTest
	@EnumSource
	void resumingAdvisorRunsApprovedCallsAndThoseThatNeverWaited(Delivery delivery) {
		this.gemini.enqueue(calls("lookup", "refund", "refund"), calls("lookup"), DONE);
		application(CONFIRM_REFUND, "gemini-tools.include=*").withBean("a", ToolCallback.class, () -> tool("lookup"))
			.withBean("b", ToolCallback.class, () -> tool("refund"))
			.run((context) -> {
				ChatClient chat = context.getBean(ChatClient.Builder.class).build();
				ChatResponse paused = delivery.lastResponse(chat.prompt("Refund my orders"));
				String key = ToolCallDecisions.awaitingDecision(paused).get(0);
				ChatClient.ChatClientRequestSpec resumed = chat.prompt()
					.messages(new UserMessage("Refund my orders"), paused.getResult().getOutput())
					.advisors(GeminiApprovals.resume(ToolCallDecisions.of(ToolCallDecision.allow(key))));
				assertThat(delivery.content(resumed)).isEqualTo("Done.");
			});
		assertThat(this.ran).containsExactly("lookup", "refund", "lookup");
		assertThat(results()).map((result) -> result.has("error")).containsExactly(false, false, true, false);
	}

	@ParameterizedTest
	@CsvSource({ "CALL,-1", "CALL,1", "STREAM,-1", "STREAM,1" })
	void memoryOutsideOrInsideTheLoopStoresEachMessageOnce(Delivery delivery, int place) {
		ChatMemory memory = MessageWindowChatMemory.builder().build();
		ChatClient chat = ChatClient.builder(model().build())
			.defaultAdvisors(
					MessageChatMemoryAdvisor.builder(memory).order(ToolCallingAdvisor.DEFAULT_ORDER + place).build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.defaultSystem("Be kind")
			.defaultTools(refund(false))
			.build();
		this.gemini.enqueue(calls("refund"), DONE);
		String key = ToolCallDecisions.awaitingDecision(delivery.lastResponse(chat.prompt("Go"))).get(0);
		delivery.content(chat.prompt()
			.messages(memory.get("1").get(1))
			.advisors(GeminiApprovals.resume(ToolCallDecisions.of(ToolCallDecision.allow(key)))));
		assertThat(memory.get("1")).map(Message::getMessageType)
			.containsExactly(MessageType.USER, MessageType.ASSISTANT, MessageType.TOOL, MessageType.ASSISTANT);
		assertThat(sent("/contents")).hasSize(3);
		assertThat(results()).containsExactly(json("{'result':'Refunded'}"));
	}

	@ParameterizedTest
	@CsvSource({ "CALL,false", "CALL,true", "STREAM,false", "STREAM,true" })
	void resumedLoopCoversEachRoundOnceAndReplaysThePausedText(Delivery delivery, boolean memoryInside) {
		ChatClient.Builder builder = ChatClient.builder(model().build()).defaultTools(this.weather, refund(false));
		if (memoryInside) {
			builder
				.defaultAdvisors(
						MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build()).order(0).build())
				.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"));
		}
		this.gemini.enqueue(Reply.thought("a").andCall("weather", "{\"city\":\"Oslo\"}"),
				Reply.thought("b").andText("Refunding.").andCall("refund", "{}"),
				Reply.thought("c").andCall("weather", "{\"city\":\"Rome\"}"), DONE);
		ChatResponse paused = delivery.lastResponse(builder.build().prompt("Go"));
		Message calls = paused.getResult().getOutput();
		ChatResponse last = delivery.lastResponse(builder.build()
			.prompt()
			.messages(memoryInside ? List.of(calls) : List.of(new UserMessage("Go"), calls))
			.advisors(GeminiApprovals.resume(
					ToolCallDecisions.of(ToolCallDecision.allow(ToolCallDecisions.awaitingDecision(paused).get(0))))));
		assertThat(GeminiResponse.from(last).thoughts()).isEqualTo("abc");
		assertThat(sent("/contents").toString()).containsOnlyOnce("Refunding.");
	}

	private ToolCallback refund(boolean direct) {
		return builder("refund", () -> Mono.just("Refunded"))
			.toolMetadata(ToolMetadata.builder().requiresConfirmation(true).returnDirect(direct).build())
			.build();
	}

	private ChatClient.ChatClientRequestSpec approve(ToolCallback refund) {
		ChatResponse paused = ask().tools(refund).call().chatResponse();
		return chat(model()).prompt()
			.messages(new UserMessage("Go"), paused.getResult().getOutput())
			.advisors(GeminiApprovals.resume(
					ToolCallDecisions.of(ToolCallDecision.allow(ToolCallDecisions.awaitingDecision(paused).get(0)))));
	}

	@Test
	void approvedToolShowsInTheEvents() {
		this.gemini.enqueue(calls("refund"), DONE);
		assertThat(
				GeminiEvents.stream(approve(refund(false)).tools(refund(false))).collectList().block(Delivery.PATIENCE))
			.map((event) -> event.getClass().getSimpleName())
			.containsExactly("ToolStarted", "ToolFinished", "Text", "Finished");
	}

	@ParameterizedTest
	@EnumSource
	void approvedToolMayReturnDirectly(Delivery delivery) {
		this.gemini.enqueue(calls("refund"));
		assertThat(delivery.content(approve(refund(true)).tools(refund(true)))).isEqualTo("\"Refunded\"");
	}

	@ParameterizedTest
	@EnumSource
	void resumingWithoutThePausedMessageOrItsToolIsRefused(Delivery delivery) {
		Consumer<ChatClient.AdvisorSpec> resume = GeminiApprovals.resume(ToolCallDecisions.of());
		assertThatExceptionOfType(GeminiRequestException.class)
			.isThrownBy(() -> delivery.content(ask().advisors(resume)))
			.withMessageContaining("last message must be the paused one");
		this.gemini.enqueue(calls("refund"));
		AssistantMessage paused = ask().tools(refund(false)).call().chatResponse().getResult().getOutput();
		assertThatExceptionOfType(GeminiRequestException.class)
			.isThrownBy(() -> delivery.content(chat(model()).prompt().messages(paused).advisors(resume)))
			.withMessageContaining("'refund', which this request does not offer");
	}

}
