package dev.geminitools.execution;

import java.util.List;
import java.util.concurrent.CountDownLatch;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import reactor.core.publisher.Mono;

import dev.geminitools.chat.GeminiChatModel;

import static org.assertj.core.api.Assertions.assertThat;

class ExecutionSettingsTests extends AbstractExecutionTests {

	@ParameterizedTest
	@CsvSource({ "match=,is missing", "timeout=0s,longer than zero", "timeout=-1,longer than zero" })
	void entryThatCannotWorkIsRefused(String setting, String problem) {
		application("gemini-tools.execution[0].match=*", "gemini-tools.execution[0]." + setting)
			.run((context) -> assertThat(context).getFailure()
				.rootCause()
				.hasMessageContaining("gemini-tools.execution[0]")
				.hasMessageContaining(problem));
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void patternThatMatchesNoKnownToolGetsAWarning(CapturedOutput output) {
		application("gemini-tools.execution[0].match=wea*,wether", "gemini-tools.execution[0].parallel=true")
			.withBean(ToolCallback.class, () -> this.weather)
			.run((context) -> assertThat(context).hasNotFailed());
		assertThat(output).contains("'wether' in gemini-tools.execution matches no known tool")
			.doesNotContain("'wea*'");
	}

	@Test
	void anotherProvidersCallsRunAsSpringAiRunsThem() {
		Thread caller = Thread.currentThread();
		Prompt prompt = new Prompt("Go", ToolCallingChatOptions.builder().toolCallbacks(tool("a", () -> {
			throw new IllegalStateException("On the caller's thread: " + (Thread.currentThread() == caller));
		})).build());
		ChatResponse response = new ChatResponse(List.of(new Generation(AssistantMessage.builder()
			.content("")
			.toolCalls(List.of(new ToolCall("1", "function", "a", "{}")))
			.build())));
		application("gemini-tools.execution[0].match=*", "gemini-tools.execution[0].timeout=1m").run((context) -> {
			List<Message> history = context.getBean(ToolCallingManager.class)
				.executeToolCalls(prompt, response)
				.conversationHistory();
			assertThat(history).isEqualTo(
					ToolCallingManager.builder().build().executeToolCalls(prompt, response).conversationHistory());
		});
	}

	@Test
	void loopThatTheApplicationRunsItselfGetsTheSettings() {
		CountDownLatch both = new CountDownLatch(2);
		Prompt prompt = new Prompt("Go",
				ToolCallingChatOptions.builder().toolCallbacks(tool("a", () -> Mono.just(meet(both, "A")))).build());
		this.gemini.enqueue(calls("a", "a"), DONE);
		application(ALL_PARALLEL).run((context) -> {
			GeminiChatModel model = context.getBean(GeminiChatModel.class);
			ToolExecutionResult result = context.getBean(ToolCallingManager.class)
				.executeToolCalls(prompt, model.call(prompt));
			model.call(new Prompt(result.conversationHistory(), prompt.getOptions()));
		});
		assertThat(results()).containsExactly(json("{'result':'A'}"), json("{'result':'A'}"));
	}

}
