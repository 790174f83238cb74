package dev.geminitools.execution;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.constraints.Min;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.metadata.GoogleGenAiUsage;
import org.springframework.ai.mcp.SyncMcpToolCallback;
import org.springframework.ai.model.tool.ToolCallLimitBehavior;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.http.ResponseEntity;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.util.Assert;
import org.springframework.util.MimeTypeUtils;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTool;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.tool.GeminiToolCallbackResolver;
import dev.geminitools.tool.GeminiToolCallbacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.BDDMockito.given;
import static org.mockito.Mockito.mock;

/**
 * What runs and what Gemini is sent do not depend on who has the calls run.
 */
class GuardMatrixTests extends AbstractExecutionTests {

	private static final String DIGITS = "12345678901234567.89";

	private static final Media IMAGE = Media.builder()
		.mimeType(MimeTypeUtils.IMAGE_PNG)
		.data(new byte[] { 1, 2, 3 })
		.build();

	static Stream<Arguments> kindsAndDeliveries() {
		return Stream.of(Kind.values())
			.flatMap((kind) -> Stream.of(Delivery.values()).map((delivery) -> Arguments.of(kind, delivery)));
	}

	@ParameterizedTest
	@MethodSource("kindsAndDeliveries")
	void sameToolsRunAndSameRequestsAreSentEveryWay(Kind kind, Delivery delivery) {
		Bank bank = new Bank(this.ran);
		application("gemini-tools.execution[0].match=slow", "gemini-tools.execution[0].timeout=300ms")
			.withBean(Bank.class, () -> bank)
			.run((context) -> {
				List<String> expected = null;
				for (Way way : Way.values()) {
					this.gemini.reset();
					this.ran.clear();
					this.gemini.enqueue(Reply.call("refund", "{\"amount\":-9999}"),
							Reply.call("refund", "{\"amount\":5}").andCall("pay", "{\"amount\":" + DIGITS + "}"),
							calls("later", "photo", "broken", "slow"), calls("later"), DONE);
					way.converse(context, delivery, toolsOf(kind, bank, context));
					assertThat(this.ran).as("%s", way).containsExactly("refund 5", "pay " + DIGITS);
					assertResults(way);
					List<String> requests = this.gemini.requests().stream().map(GuardMatrixTests::withoutIds).toList();
					expected = (expected != null) ? expected : requests;
					assertThat(requests).as("%s", way).isEqualTo(expected);
				}
			});
	}

	private void assertResults(Way way) {
		assertThat(sent(1, "/contents").toString()).as("%s", way).contains("Not run. Correct this", "/amount");
		List<JsonNode> results = results().subList(results().size() - 7, results().size());
		assertThat(results).as("%s", way)
			.map((result) -> result.has("error"))
			.containsExactly(false, false, false, false, true, true, false);
		assertThat(results.get(2).toString()).contains("in time");
		assertThat(results.get(4).toString()).contains("No such room");
		assertThat(results.get(5).toString()).contains("outcome is unknown");
		assertThat(sent("/contents").findValues("inlineData")).as("%s", way).hasSize(1);
	}

	private static String withoutIds(RecordedRequest request) {
		return request.rawBody().replaceAll("\"(id|thoughtSignature)\":\"[^\"]*\"", "");
	}

	private Object[] toolsOf(Kind kind, Bank bank, ApplicationContext context) {
		return switch (kind) {
			case BEAN -> context.getBean(GeminiToolCallbackResolver.class).select("*");
			case OBJECT -> new Object[] { bank };
			case FUNCTION -> new Object[] {
					FunctionToolCallback.<Refund, String>builder("refund", (input) -> bank.refund(input.amount()))
						.inputType(Refund.class)
						.build(),
					FunctionToolCallback.<Payment, String>builder("pay", (input) -> bank.pay(input.amount()))
						.inputType(Payment.class)
						.build(),
					supplier("later", bank::later), supplier("photo", bank::photo), supplier("broken", bank::broken),
					supplier("slow", bank::slow) };
			case MCP -> mcpTools(bank);
		};
	}

	private static ToolCallback supplier(String name, Supplier<Object> work) {
		return FunctionToolCallback.builder(name, work).build();
	}

	private static Object[] mcpTools(Bank bank) {
		McpSyncClient client = mock();
		given(client.callTool(any())).willAnswer((invocation) -> {
			McpSchema.CallToolRequest call = invocation.getArgument(0);
			McpSchema.CallToolResult.Builder result = McpSchema.CallToolResult.builder();
			String amount = String.valueOf(call.arguments().get("amount"));
			McpSchema.CallToolResult.Builder answered = switch (call.name()) {
				case "refund" -> result.addTextContent(bank.refund(Integer.parseInt(amount)));
				case "pay" -> result.addTextContent(bank.pay(new BigDecimal(amount)));
				case "photo" -> result.addContent(new McpSchema.ImageContent(null, "AQID", "image/png"));
				case "broken" -> result.addTextContent("No such room").isError(true);
				default -> result.addTextContent(("slow".equals(call.name()) ? bank.slow() : bank.later()).block());
			};
			return answered.build();
		});
		return Stream.of("refund", "pay", "later", "photo", "broken", "slow")
			.map((name) -> SyncMcpToolCallback.builder()
				.mcpClient(client)
				.prefixedToolName(name)
				.tool(McpSchema.Tool.builder()
					.name(name)
					.inputSchema(McpJsonDefaults.getMapper(),
							text("{'type':'object','properties':{'amount':{'type':'number','minimum':1}}}"))
					.build())
				.build())
			.toArray();
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void toolGetsItsCallsIdAndNeedsNoOtherContext(Way way, Delivery delivery) {
		this.gemini.enqueue(calls("context", "context"), DONE);
		application().run((context) -> way.converse(context, delivery, new Reader()));
		assertThat(sent("/contents").findValues("functionResponse")).hasSize(2)
			.allSatisfy((result) -> assertThat(result.get("response"))
				.isEqualTo(Json.object(GeminiToolCallbacks.CALL_ID, result.get("id"))));
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void constraintHoldsInsideAWrapperWithAnotherDescription(Way way, Delivery delivery) {
		this.gemini.enqueue(Reply.call("ship", "{\"weight\":2}"), Reply.call("ship", "{\"weight\":1}"), DONE);
		ToolCallback wrapped = new Redescribed(GeminiToolCallbacks.from(new Shipping(this.ran))[0]);
		application("spring.ai.tools.throw-exception-on-error=true")
			.run((context) -> way.converse(context, delivery, wrapped));
		assertThat(this.ran).containsExactly("ship 1");
		assertThat(results().get(0).path("error").asString()).startsWith("Not run. Correct this").contains("even");
	}

	@Test
	void failingStatusIsAnErrorInsideAWrapperToo() {
		this.gemini.enqueue(calls("missing"), DONE);
		ToolCallback wrapped = new Redescribed(GeminiToolCallbacks.from(new Object() {

			@Tool(description = "Finds nothing")
			ResponseEntity<String> missing() {
				return ResponseEntity.notFound().build();
			}

		})[0]);
		application().run((context) -> Way.CREATED.converse(context, Delivery.CALL, wrapped));
		assertThat(results().get(0).path("error").asString()).contains("404");
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void applicationsOwnProcessorDecidesAlone(Way way, Delivery delivery) {
		this.gemini.enqueue(calls("a"), DONE);
		application().withBean(ToolExecutionExceptionProcessor.class, () -> (ex) -> "Mine: " + ex.getMessage())
			.run((context) -> way.converse(context, delivery, tool("a", () -> {
				throw new UncheckedIOException("Disk", new IOException());
			})));
		assertThat(results()).containsExactly(json("{'error':'Mine: Disk'}"));
	}

	@ParameterizedTest
	@MethodSource("dev.geminitools.execution.Way#withDeliveries")
	void resultPastItsConfiguredSizeIsAnError(Way way, Delivery delivery) {
		this.gemini.enqueue(calls("a", "b"), DONE);
		application("gemini-tools.execution[0].match=a", "gemini-tools.execution[0].max-result=100")
			.run((context) -> way.converse(context, delivery, tool("a", () -> "x".repeat(200)),
					tool("b", () -> "x".repeat(200))));
		assertThat(results()).map((result) -> result.has("error")).containsExactly(true, false);
	}

	@ParameterizedTest
	@CsvSource({ "INJECTED,CALL", "INJECTED,STREAM", "CREATED,CALL", "CREATED,STREAM" })
	void callOverALimitIsAnError(Way way, Delivery delivery) {
		this.gemini.enqueue(calls("a", "a"), DONE);
		ToolCallingManager limited = ToolCallingManager.builder()
			.maxCallsPerTool(1)
			.onLimitExceeded(ToolCallLimitBehavior.RETURN_ERROR_RESPONSE)
			.build();
		application().run((context) -> delivery.content(way.request(context, tool("a"))
			.advisors(ToolCallingAdvisor.builder().toolCallingManager(limited).build())));
		assertThat(results().get(1).path("error").asString()).startsWith("Not run. Tool call limit (1)");
	}

	@ParameterizedTest
	@MethodSource("clientsAndPlaces")
	void advisorRemovesAToolByIdentityOrByClass(Way way, Delivery delivery, int place) {
		ToolCallback secret = tool("secret");
		this.gemini.enqueue(calls("refund"), calls("refund"), DONE);
		Advisor filter = changing(place, (options) -> options.mutate()
			.toolCallbacks(options.getToolCallbacks()
				.stream()
				.filter((tool) -> tool != secret && !(tool instanceof RecordingTool || tool instanceof BuiltinTool))
				.toList())
			.build());
		application().run((context) -> delivery.content(way
			.request(context, secret, this.weather, BuiltinTools.googleSearch(), tool("refund", () -> Mono.just(1)))
			.advisors(filter)));
		assertThat(this.gemini.requests()).hasSize(3)
			.allSatisfy((request) -> assertThat(request.body().get("tools").toString()).contains("refund")
				.doesNotContain("secret", "weather", "googleSearch"));
		assertThat(results()).containsExactly(json("{'result':1}"), json("{'result':1}"));
	}

	static Stream<Arguments> clientsAndPlaces() {
		return Stream.of(Way.INJECTED, Way.CREATED)
			.flatMap((way) -> Stream.of(Delivery.values())
				.flatMap((delivery) -> Stream.of(-1, 1).map((place) -> Arguments.of(way, delivery, place))));
	}

	@ParameterizedTest
	@MethodSource("clientsAndPlaces")
	void callThatAnAdvisorEditsIsCheckedAgain(Way way, Delivery delivery, int place) {
		this.gemini.enqueue(Reply.call("refund", "{\"amount\":5}"), DONE);
		UnaryOperator<ChatClientResponse> edit = (response) -> !response.chatResponse().hasToolCalls() ? response
				: response.mutate().chatResponse(withArguments(response.chatResponse(), "{\"amount\":-1}")).build();
		application().run((context) -> delivery.content(way.request(context, new Bank(this.ran))
			.advisors(new Changing(ToolCallingAdvisor.DEFAULT_ORDER + 2 + place, UnaryOperator.identity(), edit))));
		assertThat(this.ran).isEmpty();
		assertThat(results().get(0).path("error").asString()).startsWith("Not run. Correct this");
	}

	static ChatResponse withArguments(ChatResponse response, String arguments) {
		AssistantMessage given = response.getResult().getOutput();
		ToolCall call = given.getToolCalls().get(0);
		return new ChatResponse(List.of(new Generation(AssistantMessage.builder()
			.content("")
			.properties(given.getMetadata())
			.toolCalls(List.of(new ToolCall(call.id(), call.type(), call.name(), arguments)))
			.build())), response.getMetadata());
	}

	@ParameterizedTest
	@CsvSource({ "CALL,-1", "CALL,1", "STREAM,-1", "STREAM,1" })
	void injectedClientKeepsItsStateThroughAnAdvisorThatBuildsFreshOptions(Delivery delivery, int place) {
		this.gemini.enqueue(calls("a").withUsage(1, 1).withThoughtTokens(5), DONE.withUsage(1, 1).withThoughtTokens(7));
		Advisor fresh = changing(place,
				(options) -> GoogleGenAiChatOptions.builder()
					.model(GEMINI_3)
					.toolCallbacks(options.getToolCallbacks())
					.build());
		application().run((context) -> assertThat(
				delivery.lastResponse(Way.INJECTED.request(context, tool("a", () -> Mono.just(1))).advisors(fresh))
					.getMetadata()
					.getUsage())
			.isInstanceOfSatisfying(GoogleGenAiUsage.class,
					(usage) -> assertThat(usage.getThoughtsTokenCount()).isEqualTo(12)));
		assertThat(this.ran).containsExactly("a");
		assertThat(results()).containsExactly(json("{'result':1}"));
	}

	private static Advisor changing(int place, UnaryOperator<GoogleGenAiChatOptions> change) {
		return new Changing(ToolCallingAdvisor.DEFAULT_ORDER + place,
				(request) -> new ChatClientRequest(
						new Prompt(request.prompt().getInstructions(),
								change.apply((GoogleGenAiChatOptions) request.prompt().getOptions())),
						request.context()),
				UnaryOperator.identity());
	}

	@ParameterizedTest
	@EnumSource(names = { "INJECTED", "CREATED", "OWN_ADVISOR", "OWN_ADVISOR_SUBCLASS" })
	void streamThatIsCancelledDuringOneToolStartsNoOther(Way way) {
		CountDownLatch started = new CountDownLatch(1);
		CountDownLatch interrupted = new CountDownLatch(1);
		this.gemini.enqueue(calls("slow", "refund"));
		application().run((context) -> {
			Disposable stream = way.request(context, tool("slow", () -> hang(started, interrupted)), tool("refund"))
				.stream()
				.content()
				.subscribe();
			await(started);
			stream.dispose();
			await(interrupted);
		});
		// The context has waited for the round to end.
		assertThat(this.ran).containsExactly("slow");
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@ParameterizedTest
	@EnumSource(names = { "INJECTED", "CREATED" })
	void streamsToolHasTheCallersSecurityContext(Way way) {
		this.gemini.enqueue(calls("a"), calls("a"), DONE);
		SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("ada", ""));
		try {
			application().run((context) -> way.converse(context, Delivery.STREAM,
					tool("a", () -> SecurityContextHolder.getContext().getAuthentication().getName())));
		}
		finally {
			SecurityContextHolder.clearContext();
		}
		assertThat(results()).containsExactly(json("{'result':'ada'}"), json("{'result':'ada'}"));
	}

	@Test
	void oneOptionsObjectServesManyConversationsAtOnce() {
		this.gemini.respondWith((request) -> {
			JsonNode contents = request.body().get("contents");
			return (contents.size() == 1)
					? Reply.call("parity", "{\"value\":" + contents.at("/0/parts/0/text").asString() + "}")
						.withUsage(1, 1)
					: Reply.text(contents.at("/2/parts/0/functionResponse/response").toString()).withUsage(1, 1);
		});
		ToolCallback parity = FunctionToolCallback.<Integer, Object>builder("parity", (number) -> {
			Assert.isTrue(number % 2 == 0, "Odd " + number);
			return Mono.just(number);
		}).inputType(Integer.class).build();
		application("gemini-tools.budget.requests=2").run((context) -> {
			ChatModel model = context.getBean(ChatModel.class);
			ChatOptions shared = Way.optionsOf(model, parity);
			Flux.range(0, 60).flatMap((number) -> Mono.fromRunnable(() -> {
				ChatResponse answer = Way.loop(model, Delivery.CALL, new Prompt(String.valueOf(number % 6), shared));
				assertThat(json(answer.getResult().getOutput().getText())).isEqualTo(json(
						(number % 2 == 0) ? "{'result':" + number % 6 + "}" : "{'error':'Odd " + number % 6 + "'}"));
				assertThat(GeminiResponse.from(answer).usage().getTotalTokens()).isEqualTo(4);
			}).subscribeOn(Schedulers.boundedElastic()), 8).blockLast(Delivery.PATIENCE);
			assertThat(((GoogleGenAiChatOptions) shared).getToolCallbacks()).containsExactly(parity);
		});
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void freshOptionsWithAPlainManagerAreCheckedAndWarnedOfOnce(CapturedOutput output) {
		this.gemini.enqueue(Reply.call("refund", "{\"amount\":-9999}"), Reply.call("refund", "{\"amount\":5}"),
				Reply.call("refund", "{\"amount\":6}"), DONE);
		application().run((context) -> Way.loop(context.getBean(ChatModel.class), Delivery.CALL, new Prompt("Go",
				ToolCallingChatOptions.builder().toolCallbacks(ToolCallbacks.from(new Bank(this.ran))).build())));
		assertThat(this.ran).containsExactly("refund 5", "refund 6");
		assertThat(output.toString()).containsOnlyOnce("were not built with chatModel.getOptions().mutate()");
	}

	@Test
	void toolsThatTheApplicationPickedFromAnObjectGainNoOthers() {
		this.gemini.enqueue(DONE, DONE);
		Bank heir = new Bank(this.ran) {

			@Tool(description = "One")
			void first() {
			}

			@Tool(description = "Two")
			void second() {
			}

		};
		application().run((context) -> {
			Way.CREATED.converse(context, Delivery.CALL, ToolCallbacks.from(heir)[0]);
			assertThat(sent("/tools/0/functionDeclarations")).hasSize(1);
			Way.CREATED.converse(context, Delivery.CALL, heir);
			assertThat(sent("/tools/0/functionDeclarations")).hasSize(8);
		});
	}

	enum Kind {

		BEAN, OBJECT, FUNCTION, MCP

	}

	record Refund(@Min(1) int amount) {
	}

	record Payment(BigDecimal amount) {
	}

	record Shipping(List<String> ran) {

		@Tool(description = "Ships")
		void ship(@Odd int weight) {
			this.ran.add("ship " + weight);
		}

	}

	@Retention(RetentionPolicy.RUNTIME)
	@Constraint(validatedBy = OddValidator.class)
	@interface Odd {

		String message() default "must not be even";

		Class<?>[] groups() default {};

		Class<? extends Payload>[] payload() default {};

	}

	public static class OddValidator implements ConstraintValidator<Odd, Integer> {

		@Override
		public boolean isValid(Integer value, ConstraintValidatorContext context) {
			return value % 2 != 0;
		}

	}

	record Redescribed(ToolCallback tool) implements ToolCallback {

		@Override
		public ToolDefinition getToolDefinition() {
			ToolDefinition given = this.tool.getToolDefinition();
			return new DefaultToolDefinition(given.name(), "Another description", given.inputSchema());
		}

		@Override
		public String call(String input) {
			return this.tool.call(input);
		}

	}

	static class Reader {

		@Tool(description = "Gives its context")
		Map<String, Object> context(ToolContext context) {
			return context.getContext();
		}

	}

	static class Bank {

		private final List<String> ran;

		Bank(List<String> ran) {
			this.ran = ran;
		}

		@Tool(description = "Refunds")
		String refund(@Min(1) int amount) {
			this.ran.add("refund " + amount);
			return "Refunded";
		}

		@Tool(description = "Pays")
		String pay(BigDecimal amount) {
			this.ran.add("pay " + amount.toPlainString());
			return "Paid";
		}

		@Tool(description = "Answers later")
		Mono<String> later() {
			return Mono.just("in time");
		}

		@Tool(description = "Takes a photo")
		Media photo() {
			return IMAGE;
		}

		@Tool(description = "Fails")
		String broken() {
			throw new IllegalArgumentException("No such room");
		}

		@Tool(description = "Never answers")
		Mono<String> slow() {
			return Mono.never();
		}

	}

}
