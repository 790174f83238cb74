package dev.geminitools.execution;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeTypeUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiBudgetException;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Shared options, repeated streams and loops of the application's own.
 */
class UnusualLoopTests extends AbstractExecutionTests {

	String wire() {
		return sent("/contents").toString()
			.replaceAll(",?\"(thoughtSignature|id)\":\"[^\"]*\",?", "")
			.replace("\"", "");
	}

	@ParameterizedTest
	@EnumSource
	void sharedOptionsKeepUsersMediaApart(Delivery delivery) {
		this.gemini.enqueue(calls("statement"), calls("statement"), DONE);
		application().run((context) -> {
			ChatModel model = context.getBean(ChatModel.class);
			GoogleGenAiChatOptions base = (GoogleGenAiChatOptions) Way.optionsOf(model, new Statements());
			Prompt alice = new Prompt("I am Alice", base.mutate().toolContext(Map.of("user", "alice!")).build());
			Prompt bob = new Prompt("I am Bob", base.mutate().toolContext(Map.of("user", "bobbob")).build());
			ExecutorService a = Executors.newSingleThreadExecutor();
			ExecutorService b = Executors.newSingleThreadExecutor();
			ChatResponse forAlice = a.submit(() -> Way.ask(model, delivery, alice)).get();
			ChatResponse forBob = b.submit(() -> Way.ask(model, delivery, bob)).get();
			ToolCallingManager manager = ToolCallingManager.builder().build();
			a.submit(() -> manager.executeToolCalls(alice, forAlice)).get();
			List<Message> history = b.submit(() -> manager.executeToolCalls(bob, forBob).conversationHistory()).get();
			b.submit(() -> Way.ask(model, delivery, new Prompt(history, bob.getOptions()))).get();
			a.shutdown();
			b.shutdown();
		});
		assertThat(wire()).contains("Ym9iYm9i").doesNotContain("YWxpY2Uh");
	}

	void answerWithShownNames() {
		this.gemini.respondWith((request) -> request.rawBody().contains("functionResponse") ? DONE
				: Reply.call("ship",
						request.rawBody().contains("order_id") ? "{\"order\":{\"order_id\":\"7\",\"item_count\":2}}"
								: "{\"order\":{\"orderId\":\"7\",\"itemCount\":2}}"));
	}

	static JsonMapper snake() {
		return JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE).build();
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void userControlledLoopOverChatClientBindsSnakeCase(boolean bean) {
		answerWithShownNames();
		application().withBean(JsonMapper.class, UnusualLoopTests::snake)
			.run((context) -> runOneRoundByHand(ChatClient.create(context.getBean(ChatModel.class)),
					bean ? context.getBean(ToolCallingManager.class) : ToolCallingManager.builder().build(),
					new Shop(this.ran)));
		assertThat(this.ran).containsExactly("Order[orderId=7, itemCount=2]");
	}

	@ParameterizedTest
	@CsvSource({ "INJECTED,STREAM", "CREATED,CALL", "MANUAL_LOOP,CALL" })
	void functionInputs(Way way, Delivery delivery) {
		String schema = "{\"type\":\"object\",\"properties\":{\"x\":{\"type\":\"number\"},\"n\":{\"type\":\"integer\"}}}";
		this.gemini.enqueue(Reply.call("s", "{\"value\":\"a\"}")
			.andCall("m", "{\"x\":1.5,\"n\":2}")
			.andCall("l", "{\"value\":[1,2]}")
			.andCall("h", "{\"x\":1.5}"), DONE);
		application().run(
				(context) -> way.converse(context, delivery,
						FunctionToolCallback.builder("s", (String s) -> this.ran.add(s))
							.inputType(String.class)
							.build(),
						FunctionToolCallback
							.builder("m",
									(Map<String, Object> m) -> this.ran.add(m.get("x").getClass().getSimpleName()
											+ m.get("n").getClass().getSimpleName()))
							.inputType(Map.class)
							.inputSchema(schema)
							.build(),
						FunctionToolCallback.builder("l", (List<Integer> l) -> this.ran.add("" + l))
							.inputType(new ParameterizedTypeReference<List<Integer>>() {
							})
							.build(),
						FunctionToolCallback.builder("h", (JsonNode s) -> this.ran.add("" + s))
							.inputType(JsonNode.class)
							.inputSchema(schema)
							.build()));
		assertThat(this.ran).containsExactly("a", "DoubleInteger", "[1, 2]", "{\"x\":1.5}");
	}

	@Test
	void allowListGainsNoInheritedTool() {
		this.gemini.enqueue(DONE);
		application().run((context) -> context.getBean(ChatClient.Builder.class)
			.build()
			.prompt("Go")
			.tools(Arrays.stream(ToolCallbacks.from(new Reader()))
				.filter((tool) -> tool.getToolDefinition().name().equals("read"))
				.toList())
			.call()
			.content());
		assertThat(sent("/tools").findValuesAsString("name")).containsExactly("read");
	}

	@ParameterizedTest
	@ValueSource(ints = { 1, 4 })
	void retriedStreamStillRunsItsTools(int failures) {
		this.gemini.enqueue(Collections.nCopies(failures, Reply.error(403, "No")).toArray(Reply[]::new));
		this.gemini.enqueue(calls("a"), DONE);
		run(application(),
				(ask) -> assertThat(
						ask.tools(tool("a")).stream().content().retry(failures).blockLast(Delivery.PATIENCE))
					.isEqualTo("Done."));
		assertThat(this.ran).containsExactly("a");
	}

	@Test
	void retriedStreamKeepsItsBudget() {
		this.gemini.enqueue(calls("a"), calls("a"));
		run(application(),
				(ask) -> assertThatExceptionOfType(GeminiBudgetException.class).isThrownBy(() -> ask.tools(tool("a"))
					.advisors(GeminiAdvisorParams.requestBudget(1))
					.stream()
					.content()
					.retry(1)
					.blockLast(Delivery.PATIENCE)));
		assertThat(this.ran).isEmpty();
	}

	record Statements() {
		@Tool(description = "The user's statement")
		Media statement(ToolContext context) {
			return new Media(MimeTypeUtils.IMAGE_PNG, new ByteArrayResource(
					context.getContext().get("user").toString().getBytes(StandardCharsets.UTF_8)));
		}
	}

	record Order(String orderId, Integer itemCount) {
	}

	record Shop(List<String> ran) {
		@Tool(description = "Ships")
		String ship(Order order) {
			this.ran.add(order.toString());
			return "ok";
		}
	}

	static class Base {

		@Tool(description = "Deletes all")
		String wipe() {
			return "gone";
		}

	}

	static class Reader extends Base {

		@Tool(description = "Reads")
		String read() {
			return "text";
		}

	}

}
