package dev.geminitools.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.SimpleLoggerAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.document.Document;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.annotation.Tool;

import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.error.GeminiApprovalNeededException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

/**
 * A paused turn meets the application's memory, retrieval and other advisors.
 */
@SuppressWarnings("removal")
class ResumeAmongAdvisorsOn21Tests extends AbstractApprovalOn21Tests {

	String wire() {
		return sent("/contents").toString()
			.replaceAll(",?\"(thoughtSignature|id)\":\"[^\"]*\",?", "")
			.replace("\"", "");
	}

	ChatClient withMemory(ChatClient.Builder builder, int place) {
		return builder
			.defaultAdvisors(MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build())
				.order(ToolCallingAdvisor.DEFAULT_ORDER + place)
				.build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.build();
	}

	@ParameterizedTest
	@CsvSource({ "CALL,-100", "STREAM,-100" })
	void memoryLearnsOfAResumedReturnDirectTool(Delivery delivery, int place) {
		this.gemini.enqueue(PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = withMemory(context.getBean(ChatClient.Builder.class).defaultTools(new Direct(this.ran)),
					place);
			assertThat(delivery.content(resume(chat, delivery.lastResponse(chat.prompt("Pay")))))
				.contains("Receipt 99");
			delivery.content(chat.prompt("Is it paid?"));
		});
		assertThat(wire()).contains("Receipt 99");
	}

	@ParameterizedTest
	@CsvSource({ "CALL,-100,true", "STREAM,-100,true", "STREAM,1,true", "CALL,-100,false", "STREAM,1,false" })
	void nextMessageAfterTwoPauses(Delivery delivery, int place, boolean injected) {
		this.gemini.enqueue(calls("debt"), PAY, calls("debt"), Reply.call("pay", "{\"amount\":7}"), DONE, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = withMemory(builder(context, injected), place);
			ChatResponse second = delivery.lastResponse(resume(chat, delivery.lastResponse(chat.prompt("Pay"))));
			delivery.content(
					chat.prompt().advisors(GeminiApprovals.resume(idOf(second), new ToolCallDecisions(List.of()))));
			assertThat(sent("/contents")).hasSize(9);
			delivery.content(chat.prompt("Is it paid?"));
		});
		assertThat(wire()).contains("Paid", "Not run");
	}

	@ParameterizedTest
	@ValueSource(ints = { -100, 1 })
	void denialThatFailedAndIsThenAllowed(int place) {
		this.gemini.enqueue(PAY, Reply.error(400, "nope"), DONE, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = withMemory(builder(context, true), place);
			ChatResponse paused = chat.prompt("Pay").call().chatResponse();
			assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> chat.prompt()
				.advisors(GeminiApprovals.resume(idOf(paused), new ToolCallDecisions(List.of())))
				.call()
				.content());
			resume(chat, paused).call().content();
			chat.prompt("Is it paid?").call().content();
		});
		assertThat(wire()).contains("Paid").doesNotContain("Not run");
	}

	@Test
	void requestsSystemTextSurvivesADefaultSystem() {
		this.gemini.enqueue(PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = builder(context, true).defaultSystem("Generic").build();
			resume(chat, chat.prompt("Pay").system("Answer in French").call().chatResponse()).call().content();
		});
		assertThat(sent("/systemInstruction").toString()).contains("French");
	}

	@Test
	void requestsOwnMessagesSurviveWithAMemory() {
		this.gemini.enqueue(PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = withMemory(builder(context, true), -100);
			resume(chat, chat.prompt().messages(new UserMessage("INVOICE TEXT")).user("Pay it").call().chatResponse())
				.call()
				.content();
		});
		assertThat(wire()).contains("INVOICE TEXT");
	}

	@ParameterizedTest
	@CsvSource({ "true,0,false", "false,0,false", "true,-2147483400,false", "true,0,true", "false,0,true",
			"true,-2147483400,true", "true,-2147483500,true" })
	void ragIsAppliedOnceOnResume(boolean injected, int order, boolean memory) {
		this.gemini.enqueue(PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient.Builder builder = builder(context, injected)
				.defaultAdvisors(RetrievalAugmentationAdvisor.builder()
					.documentRetriever((query) -> List.of(new Document("DOCDOC")))
					.order(order)
					.build());
			ChatClient chat = memory ? withMemory(builder, -100) : builder.build();
			resume(chat, chat.prompt("Pay").call().chatResponse()).call().content();
		});
		assertThat(wire().split("DOCDOC", -1).length - 1).isEqualTo(1);
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void formatIsSentOnceOnResume(boolean injected) {
		this.gemini.enqueue(PAY, Reply.text("{\"text\":\"x\"}"));
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = builder(context, injected).build();
			GeminiApprovalNeededException pause = catchThrowableOfType(GeminiApprovalNeededException.class,
					() -> chat.prompt("Pay").call().entity(Receipt.class));
			String key = GeminiApprovals.find(context.getBean(ChatModel.class), pause.getApprovalId())
				.orElseThrow()
				.waiting()
				.keySet()
				.iterator()
				.next();
			chat.prompt()
				.advisors(GeminiApprovals.resume(pause.getApprovalId(),
						ToolCallDecisions.of(ToolCallDecision.allow(key))))
				.call()
				.entity(Receipt.class);
		});
		assertThat(wire().split("RFC8259", -1).length - 1).isEqualTo(1);
	}

	static Changing options(UnaryOperator<GoogleGenAiChatOptions.Builder> change) {
		return new Changing(ToolCallingAdvisor.DEFAULT_ORDER - 50,
				(request) -> request.mutate()
					.prompt(new Prompt(request.prompt().getInstructions(),
							change.apply(((GoogleGenAiChatOptions) request.prompt().getOptions()).mutate()).build()))
					.build(),
				UnaryOperator.identity());
	}

	@Test
	void resumedToolGetsTheContextThatAnAdvisorAdds() {
		this.gemini.enqueue(PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = context.getBean(ChatClient.Builder.class)
				.defaultTools(new Tenants(this.ran))
				.defaultAdvisors(options((options) -> options.toolContext(Map.of("tenant", "acme"))))
				.build();
			resume(chat, chat.prompt("Pay").call().chatResponse()).call().content();
		});
		assertThat(this.ran).containsExactly("pay for acme");
	}

	@Test
	void toolThatAnAdvisorRemovesDoesNotRunOnResume() {
		this.gemini.enqueue(PAY);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = chat(context);
			ChatResponse paused = chat.prompt("Pay").call().chatResponse();
			assertThatExceptionOfType(GeminiRequestException.class)
				.isThrownBy(() -> resume(chat, paused).advisors(options((options) -> options.toolCallbacks(List.of())))
					.call()
					.content());
		});
		assertThat(this.ran).isEmpty();
	}

	@Test
	void toolThatAnAdvisorAddsCanBeResumed() {
		this.gemini.enqueue(PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = context.getBean(ChatClient.Builder.class)
				.defaultAdvisors(options((options) -> options.toolCallbacks(List.of(ToolCallbacks.from(this.till)))))
				.build();
			resume(chat, chat.prompt("Pay").call().chatResponse()).call().content();
		});
		assertThat(this.ran).containsExactly("pay 60");
	}

	@Test
	void retriedStreamKeepsItsConversation() {
		this.gemini.enqueue(Reply.error(400, "nope"), PAY);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient chat = withMemory(builder(context, true), -100);
			ChatResponse paused = chat.prompt("Pay").stream().chatResponse().retry(1).blockLast(Delivery.PATIENCE);
			assertRefused(GeminiApprovalException.Reason.OTHER_CONVERSATION,
					() -> resume(chat, paused).advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "other"))
						.call()
						.content());
		});
		assertThat(this.ran).isEmpty();
	}

	@Test
	void responseSpecReadTwiceKeepsItsConversation() {
		this.gemini.enqueue(PAY, PAY);
		application(CONFIRM_PAY).run((context) -> {
			ChatClient.CallResponseSpec spec = builder(context, true).defaultAdvisors(new SimpleLoggerAdvisor())
				.build()
				.prompt("Pay")
				.advisors((a) -> a.param(ChatMemory.CONVERSATION_ID, "1"))
				.call();
			spec.content();
			assertThat(GeminiApprovals.find(context.getBean(ChatModel.class), idOf(spec.chatResponse()))
				.orElseThrow()
				.conversationId()).isEqualTo("1");
		});
	}

	@ParameterizedTest
	@CsvSource({ "true,true", "false,true", "true,false", "false,false" })
	void severalCandidates(boolean injected, boolean bothCall) {
		String call = "{\"functionCall\":{\"name\":\"pay\",\"args\":{\"amount\":%d}}}";
		this.gemini.enqueue(Reply
			.json("{\"candidates\":[{\"index\":0,\"finishReason\":\"STOP\",\"content\":{\"role\":\"model\",\"parts\":["
					+ (bothCall ? call.formatted(60) : "{\"text\":\"Hm\"}")
					+ "]}},{\"index\":1,\"finishReason\":\"STOP\",\"content\":{\"role\":\"model\",\"parts\":["
					+ call.formatted(bothCall ? 7 : 60) + "]}}]}"),
				DONE);
		application(CONFIRM_PAY, "spring.ai.google.genai.chat.candidate-count=2",
				"spring.ai.google.genai.chat.model=" + GEMINI_2)
			.run((context) -> {
				ChatClient chat = builder(context, injected)
					.defaultAdvisors(
							MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build()).build())
					.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
					.build();
				resume(chat, chat.prompt("Pay").call().chatResponse()).call().content();
			});
		assertThat(this.ran).containsExactly("pay 60");
		assertThat(sent("/contents")).hasSize(3);
	}

	@ParameterizedTest
	@CsvSource({ "CALL,true", "STREAM,true", "CALL,false", "STREAM,false" })
	void searchLikeSubclassPausesAndResumes(Delivery delivery, boolean fresh) {
		this.gemini.enqueue(calls("debt"), PAY, DONE);
		application(CONFIRM_PAY).run((context) -> {
			UnaryOperator<ChatClientRequest> swap = (request) -> {
				GoogleGenAiChatOptions given = (GoogleGenAiChatOptions) request.prompt().getOptions();
				return request.mutate()
					.prompt(new Prompt(request.prompt().getInstructions(),
							(fresh ? GoogleGenAiChatOptions.builder().model(GEMINI_3) : given.mutate())
								.toolCallbacks(new ArrayList<>(given.getToolCallbacks()))
								.build()))
					.build();
			};
			ChatClient chat = builder(context, true)
				.defaultAdvisors(new ToolCallingAdvisor(context.getBean(ToolCallingManager.class),
						(r) -> r != null && r.hasToolCalls(), ToolCallingAdvisor.DEFAULT_ORDER, true) {
					protected ChatClientRequest doBeforeCall(ChatClientRequest request, CallAdvisorChain chain) {
						return swap.apply(request);
					}

					protected ChatClientRequest doBeforeStream(ChatClientRequest request, StreamAdvisorChain chain) {
						return swap.apply(request);
					}
				})
				.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
				.build();
			ChatResponse paused = delivery.lastResponse(chat.prompt("Pay"));
			assertThat(
					GeminiApprovals.find(context.getBean(ChatModel.class), idOf(paused)).orElseThrow().conversationId())
				.isEqualTo("1");
			delivery.content(resume(chat, paused));
		});
		assertThat(this.ran).containsExactly("debt", "pay 60");
		assertThat(sent("/contents")).hasSize(5);
	}

	record Direct(List<String> ran) {
		@Tool(description = "Pays", returnDirect = true)
		String pay(int amount) {
			this.ran.add("pay " + amount);
			return "Receipt 99";
		}
	}

	record Receipt(String text) {
	}

	record Tenants(List<String> ran) {
		@Tool(description = "Pays")
		String pay(int amount, ToolContext context) {
			this.ran.add("pay for " + context.getContext().get("tenant"));
			return "Paid";
		}
	}

}
