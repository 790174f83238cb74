package dev.geminitools.event;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class ApprovalEventOn21Tests extends AbstractGeminiTests {

	private final List<Refund> refunds = new CopyOnWriteArrayList<>();

	private final ToolCallback refund = FunctionToolCallback
		.<Refund>builder("refund", (Consumer<Refund>) this.refunds::add)
		.description("Refunds")
		.inputType(Refund.class)
		.toolMetadata(ToolMetadata.builder().requiresConfirmation(true).build())
		.build();

	@Test
	void waitingCallsComeWithAllThatResumesThem() throws InterruptedException {
		this.gemini.enqueue(CALL_WEATHER, Reply.call("refund", "{\"order\":7}"), Reply.text("Done."));
		ChatClient chat = chat(model());
		EventLog events = new EventLog(
				GeminiEvents.stream(chat.prompt("Go").tools(this.weather, this.refund), Refund.class));
		events.next(GeminiEvent.ToolStarted.class);
		events.next(GeminiEvent.ToolFinished.class);
		GeminiEvent.ApprovalNeeded approval = events.next(GeminiEvent.ApprovalNeeded.class);
		events.next(GeminiEvent.Finished.class);
		String id = approval.calls().get(0).id();
		assertThat(JsonMapper.shared().writeValueAsString(approval))
			.isEqualTo(text("{'kind':'ApprovalNeeded','calls':[{'id':'" + id
					+ "','name':'refund','arguments':{'order':7}}],'approvalId':'" + approval.approvalId() + "'}"));
		assertThat(this.refunds).isEmpty();

		ToolExecutionResult result = ToolCallingManager.builder()
			.build()
			.executeToolCalls(approval.prompt(), approval.response(), ToolCallDecisions.of(ToolCallDecision.allow(id)));
		assertThat(chat.prompt().messages(result.conversationHistory()).call().content()).isEqualTo("Done.");
		assertThat(this.refunds).containsExactly(new Refund(7));
		assertThat(this.gemini.lastRequest()).toolsThatRan().containsExactly("weather", "refund");
	}

	@ParameterizedTest
	@ValueSource(ints = { -100, 100 })
	void resumedTurnShowsItsToolsWithAMemoryOnEitherSideOfTheLoop(int offset) throws InterruptedException {
		this.gemini.enqueue(CALL_WEATHER.andCall("refund", "{\"order\":7}"), Reply.text("{\"order\":7}"));
		ChatClient chat = ChatClient.builder(model().build())
			.defaultTools(this.weather, this.refund)
			.defaultAdvisors(MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build())
				.order(ToolCallingAdvisor.DEFAULT_ORDER + offset)
				.build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.build();
		EventLog paused = new EventLog(GeminiEvents.stream(chat.prompt("Go"), Refund.class));
		GeminiEvent.ApprovalNeeded approval = paused.next(GeminiEvent.ApprovalNeeded.class);
		paused.next(GeminiEvent.Finished.class);
		ChatClient.ChatClientRequestSpec resumed = chat.prompt()
			.messages(approval.response().getResult().getOutput())
			.advisors(
					GeminiApprovals.resume(ToolCallDecisions.of(ToolCallDecision.allow(approval.calls().get(0).id()))));
		assertThat(GeminiEvents.stream(resumed, Refund.class)
			.map(GeminiEvent::kind)
			.collectList()
			.block(Delivery.PATIENCE)).containsExactly("ToolStarted", "ToolFinished", "ToolStarted", "ToolFinished",
					"PartialAnswer", "Answer", "Finished");
		assertThat(this.refunds).containsExactly(new Refund(7));
		assertThat(this.gemini.lastRequest()).toolsThatRan().containsExactly("weather", "refund");
	}

	@Test
	void decisionOnAnUnknownCallIsTheClientsMistakeAndLeavesTheTurnWaiting() {
		this.gemini.enqueue(Reply.call("refund", "{\"order\":7}"));
		GeminiChatModel model = model().build();
		ChatClient chat = ChatClient.builder(model).defaultTools(this.refund).build();
		String id = GeminiApprovals.idOf(chat.prompt("Go").call().chatResponse()).orElseThrow();
		GeminiEvent last = GeminiEvents
			.forPage(chat.prompt()
				.advisors(GeminiApprovals.resume(id, ToolCallDecisions.of(ToolCallDecision.allow("typo")))))
			.blockLast(Delivery.PATIENCE);
		assertThat(last).isInstanceOfSatisfying(GeminiEvent.Failed.class,
				(failed) -> assertThat(failed.reason()).isEqualTo(GeminiEvent.Failed.Reason.UNKNOWN_CALL));
		assertThat(this.refunds).isEmpty();
		assertThat(GeminiApprovals.find(model, id)).isPresent();
	}

	record Refund(int order) {
	}

}
