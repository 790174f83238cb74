package dev.geminitools.samples.smoke;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.approval.PausedTurn;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.error.GeminiBudgetException;
import dev.geminitools.error.GeminiFailure;
import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.GeminiToolCallbacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Runs the examples of the pages on running tools, approvals and budgets.
 */
@SpringBootTest
@AutoConfigureMockGemini
class ExecutionGuideOn21Tests {

	private static final Reply REFUND = Reply.call("refund", "{\"order\":\"7\"}");

	private static final Reply PAY = Reply.call("pay", "{\"invoice\":\"7\"}");

	private final Billing tools = new Billing();

	@Autowired
	private MockGeminiServer gemini;

	@Autowired
	private GeminiChatModel model;

	@Test
	void loopOfYourOwnGivesAToolItsCallsId() {
		this.gemini.enqueue(REFUND, Reply.text("Done."));
		assertThat(loop(this.model, ToolCallingManager.builder().build(), this.tools)).isEqualTo("Done.");
		assertThat(this.tools.payments)
			.containsOnlyKeys(this.gemini.lastRequest().body().findValue("functionCall").get("id").asString());
	}

	private static String loop(GeminiChatModel model, ToolCallingManager manager, Object tools) {
		ChatOptions options = model.getOptions().mutate().toolCallbacks(ToolCallbacks.from(tools)).build();
		Prompt prompt = new Prompt("Refund order 7", options);
		ChatResponse response = model.call(prompt);
		while (response.hasToolCalls()) {
			prompt = new Prompt(manager.executeToolCalls(prompt, response).conversationHistory(), options);
			response = model.call(prompt);
		}
		return response.getResult().getOutput().getText();
	}

	private ChatClient chat(GeminiChatModel model) {
		ChatClient chat = ChatClient.builder(model).defaultAdvisors(GeminiAdvisorParams.toolExecution()).build();
		return chat.mutate().defaultTools(this.tools).build();
	}

	@Test
	void pausedTurnIsLookedUpAndResumedOnce() {
		this.gemini.enqueue(PAY, Reply.text("Paid."));
		GeminiChatModel model = this.model;
		ChatClient chat = chat(model);

		ChatResponse paused = chat.prompt("Pay invoice 7").call().chatResponse();
		String id = GeminiApprovals.idOf(paused).orElseThrow();
		List<String> waiting = ToolCallDecisions.awaitingDecision(paused);

		PausedTurn turn = GeminiApprovals.find(model, id).orElseThrow();
		ToolCall call = turn.waiting().get(waiting.get(0));
		assertThat(call.name()).isEqualTo("pay");

		ToolCallDecisions decisions = ToolCallDecisions.of(ToolCallDecision.allow(waiting.get(0)));
		String answer = chat.prompt().advisors(GeminiApprovals.resume(id, decisions)).call().content();
		assertThat(answer).isEqualTo("Paid.");

		ChatClient.ChatClientRequestSpec resumed = chat.prompt()
			.messages(new UserMessage("Pay invoice 7"), paused.getResult().getOutput())
			.advisors(GeminiApprovals.resume(decisions));
		assertThatExceptionOfType(GeminiApprovalException.class).isThrownBy(() -> resumed.call().content());
		assertThat(this.tools.ledger.paid()).containsExactly("7");
	}

	@Test
	void budgetEndsALoopAndTheFailureSaysItsCost() {
		this.gemini.enqueue(REFUND.withUsage(3000, 0), REFUND.withUsage(3000, 0));
		Throwable ex = catchThrowable(() -> askWithinBudget(chat(this.model), "Refund order 7"));

		GeminiFailure failure = GeminiFailure.of(ex).orElseThrow();
		int billed = failure.getUsage().getTotalTokens();
		boolean safeToRepeat = failure.getToolsThatRan().isEmpty();
		assertThat(ex).isInstanceOf(GeminiBudgetException.class);
		assertThat(billed).isEqualTo(6000);
		assertThat(safeToRepeat).isFalse();
	}

	private static String askWithinBudget(ChatClient chat, String question) {
		String answer = chat.prompt(question)
			.advisors(GeminiAdvisorParams.tokenBudget(5_000))
			.advisors(GeminiAdvisorParams.requestBudget(4))
			.call()
			.content();
		return answer;
	}

	@Test
	void usageCoversEveryRound() {
		this.gemini.enqueue(REFUND.withUsage(10, 1), Reply.text("Done.").withUsage(20, 2));
		ChatResponse response = ChatClient.create(this.model).prompt("Go").tools(this.tools).call().chatResponse();
		Usage usage = GeminiResponse.from(response).usage();
		assertThat(usage.getTotalTokens()).isEqualTo(33);
	}

	record Ledger(List<String> paid) {

		String pay(String invoice) {
			this.paid.add(invoice);
			return "Paid";
		}

	}

	static class Billing {

		private final Map<String, String> payments = new ConcurrentHashMap<>();

		private final Ledger ledger = new Ledger(new ArrayList<>());

		@Tool(description = "Refunds an order")
		String refund(String order, ToolContext context) {
			String callId = (String) context.getContext().get(GeminiToolCallbacks.CALL_ID);
			return this.payments.computeIfAbsent(callId, (id) -> "Refunded " + order);
		}

		@Tool(description = "Pays an invoice", requiresConfirmation = true)
		String pay(String invoice) {
			return this.ledger.pay(invoice);
		}

	}

}
