package dev.geminitools.execution;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

import org.assertj.core.api.ThrowingConsumer;
import org.springframework.ai.chat.client.AdvisorParams;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.databind.JsonNode;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Runs tools of a test's own making in an auto-configured application.
 */
abstract class AbstractExecutionTests extends AbstractGeminiTests {

	static final String[] ALL_PARALLEL = { "gemini-tools.execution[0].match=*",
			"gemini-tools.execution[0].parallel=true" };

	static final Reply DONE = Reply.text("Done.");

	final List<String> ran = new CopyOnWriteArrayList<>();

	ApplicationContextRunner application(String... properties) {
		return Applications.against(this.gemini).withPropertyValues(properties);
	}

	// A loop around the client, as Spring AI's manual shows it.
	static void runOneRoundByHand(ChatClient chat, ToolCallingManager manager, Object tools) {
		ToolCallingChatOptions options = ToolCallingChatOptions.builder()
			.toolCallbacks(ToolCallbacks.from(tools))
			.build();
		ChatResponse response = chat.prompt("Go")
			.options(options.mutate())
			.advisors(AdvisorParams.toolCallingAdvisorAutoRegister(false))
			.call()
			.chatResponse();
		manager.executeToolCalls(new Prompt("Go", options), response);
	}

	static void run(ApplicationContextRunner application, ThrowingConsumer<ChatClient.ChatClientRequestSpec> test) {
		application.run((context) -> test.accept(context.getBean(ChatClient.Builder.class).build().prompt("Go")));
	}

	ToolCallback tool(String name) {
		return tool(name, () -> name + " ran");
	}

	ToolCallback tool(String name, Callable<Object> work) {
		return builder(name, work).build();
	}

	FunctionToolCallback.Builder<Void, Object> builder(String name, Callable<Object> work) {
		return FunctionToolCallback.builder(name, () -> {
			this.ran.add(name);
			try {
				return work.call();
			}
			catch (RuntimeException ex) {
				throw ex;
			}
			catch (Exception ex) {
				throw new IllegalStateException(ex);
			}
		}).inputSchema("{\"type\":\"object\"}");
	}

	static Reply calls(String first, String... further) {
		Reply reply = Reply.call(first, "{}");
		for (String name : further) {
			reply = reply.andCall(name, "{}");
		}
		return reply;
	}

	List<JsonNode> results() {
		return sent("/contents").findValues("functionResponse")
			.stream()
			.map((result) -> result.get("response"))
			.toList();
	}

	static void await(CountDownLatch latch) throws InterruptedException {
		assertThat(latch.await(Delivery.PATIENCE.toSeconds(), TimeUnit.SECONDS)).as("reached in time").isTrue();
	}

	// Passes only once every party has arrived, which tools in a row never do.
	static String meet(CountDownLatch parties, String result) throws InterruptedException {
		parties.countDown();
		await(parties);
		return result;
	}

	static String hang(CountDownLatch started, CountDownLatch interrupted) {
		started.countDown();
		try {
			Thread.sleep(Delivery.PATIENCE.toMillis());
		}
		catch (InterruptedException ex) {
			interrupted.countDown();
		}
		return "woke";
	}

}
