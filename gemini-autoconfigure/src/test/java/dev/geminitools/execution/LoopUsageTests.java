package dev.geminitools.execution;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.google.genai.metadata.GoogleGenAiUsage;
import org.springframework.ai.tool.metadata.ToolMetadata;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class LoopUsageTests extends AbstractExecutionTests {

	private static Reply costing(Reply reply, int times) {
		return reply.withUsage(100 * times, 10 * times)
			.withThoughtTokens(7 * times)
			.withCachedTokens(50 * times)
			.withToolUseTokens(3 * times);
	}

	private static void assertCost(ChatResponse response, int times) {
		assertThat(response.getMetadata().getUsage()).isInstanceOfSatisfying(GoogleGenAiUsage.class,
				(usage) -> assertThat(List.of(usage.getPromptTokens(), usage.getCompletionTokens(),
						usage.getThoughtsTokenCount(), usage.getCachedContentTokenCount(),
						usage.getToolUsePromptTokenCount(), usage.getTotalTokens()))
					.containsExactly(100 * times, 10 * times, 7 * times, 50 * times, 3 * times, 120 * times));
	}

	@ParameterizedTest
	@EnumSource
	void everyKindIsSummedOverRoundsAndCorrections(Delivery delivery) {
		this.gemini.enqueue(costing(calls("a"), 1), costing(calls("unknown"), 2), costing(calls("a"), 4),
				costing(Reply.stream("Do", "ne."), 8));
		run(application(), (ask) -> assertCost(
				delivery.lastResponse(ask.advisors(GeminiAdvisorParams.toolExecution()).tools(tool("a"))), 15));
	}

	@ParameterizedTest
	@EnumSource
	void loopThatEndsWithADirectResultKeepsEveryKind(Delivery delivery) {
		this.gemini.enqueue(costing(calls("a"), 1));
		run(application(),
				(ask) -> assertCost(delivery.lastResponse(ask.tools(
						builder("a", () -> 7).toolMetadata(ToolMetadata.builder().returnDirect(true).build()).build())),
						1));
	}

	@ParameterizedTest
	@EnumSource
	void conversationInsideAToolHasItsOwnUsage(Delivery delivery) {
		this.gemini.enqueue(costing(calls("a"), 1), costing(calls("b"), 10), costing(DONE, 20), costing(DONE, 2));
		application().run((context) -> {
			ChatClient chat = context.getBean(ChatClient.Builder.class).build();
			AtomicReference<ChatResponse> inner = new AtomicReference<>();
			assertCost(delivery.lastResponse(chat.prompt("Go").tools(tool("a", () -> {
				inner.set(chat.prompt("Help").tools(tool("b")).call().chatResponse());
				return "Helped";
			}))), 3);
			assertCost(inner.get(), 30);
		});
	}

}
