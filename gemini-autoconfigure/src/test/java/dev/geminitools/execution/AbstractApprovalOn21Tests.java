package dev.geminitools.execution;

import java.util.List;

import jakarta.validation.constraints.Min;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.context.ApplicationContext;

import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Pauses and resumes turns whose tool {@code pay} needs a confirmation.
 */
abstract class AbstractApprovalOn21Tests extends AbstractExecutionTests {

	static final String CONFIRM_PAY = "spring.ai.tools.confirmation.tools=pay";

	static final Reply PAY = Reply.call("pay", "{\"amount\":60}");

	final Till till = new Till(this.ran);

	static String idOf(ChatResponse paused) {
		return GeminiApprovals.idOf(paused).orElseThrow();
	}

	static ToolCallDecisions allowAll(ChatResponse paused) {
		return new ToolCallDecisions(
				ToolCallDecisions.awaitingDecision(paused).stream().map(ToolCallDecision::allow).toList());
	}

	ChatClient.Builder builder(ApplicationContext context, boolean injected) {
		return (injected ? context.getBean(ChatClient.Builder.class)
				: ChatClient.builder(context.getBean(ChatModel.class)))
			.defaultTools(this.till);
	}

	ChatClient chat(ApplicationContext context) {
		return builder(context, true).build();
	}

	static ChatClient.ChatClientRequestSpec resume(ChatClient chat, ChatResponse paused) {
		return chat.prompt().advisors(GeminiApprovals.resume(idOf(paused), allowAll(paused)));
	}

	static void assertRefused(GeminiApprovalException.Reason reason, ThrowingCallable resume) {
		assertThatExceptionOfType(GeminiApprovalException.class).isThrownBy(resume)
			.returns(reason, GeminiApprovalException::getReason);
	}

	record Till(List<String> ran) {

		@Tool(description = "What is owed")
		int debt() {
			this.ran.add("debt");
			return 60;
		}

		@Tool(description = "Pays")
		String pay(@Min(1) int amount) {
			this.ran.add("pay " + amount);
			return "Paid";
		}

	}

}
