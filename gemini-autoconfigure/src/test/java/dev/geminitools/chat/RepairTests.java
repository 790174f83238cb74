package dev.geminitools.chat;

import java.util.List;
import java.util.Map;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.swagger.v3.oas.annotations.media.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.capability.Capability;
import dev.geminitools.capability.LearnedRepair;
import dev.geminitools.capability.ModelOverride;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Refusal;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * A refusal that names its cure is repaired once, and remembered.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
@ExtendWith(OutputCaptureExtension.class)
class RepairTests extends AbstractGeminiTests {

	private final Delivery delivery;

	RepairTests(Delivery delivery) {
		this.delivery = delivery;
	}

	private static final String BOUNDED = text("""
			{'type':'object','properties':{'ids':{'type':'array','description':'The ids','maxItems':2,
			'items':{'oneOf':[{'type':'integer','maximum':9},{'type':'integer','minimum':100}]}},
			'maximum':{'type':'string'}}}""");

	private static final String IDS = "/tools/0/functionDeclarations/0/parametersJsonSchema/properties/ids";

	private static final List<Message> FOREIGN_CALL = List.of(new UserMessage("Go"),
			AssistantMessage.builder()
				.toolCalls(List.of(new AssistantMessage.ToolCall("1", "function", "weather", "{}")))
				.build(),
			ToolResponseMessage.builder()
				.responses(List.of(new ToolResponseMessage.ToolResponse("1", "weather", "cold")))
				.build());

	private final RecordingTool bounded = RecordingTool.of("bounded", BOUNDED);

	private final SimpleMeterRegistry meters = new SimpleMeterRegistry();

	private GeminiChatModelBuilder rerouted() {
		this.gemini.reroute(GEMINI_2, "gemini-3.5-flash-lite");
		return model(GEMINI_2).meterRegistry(() -> this.meters);
	}

	private String prefilled(ChatClient chat) {
		return this.delivery.content(chat.prompt().messages(new UserMessage("Go"), new AssistantMessage("Well,")));
	}

	@Test
	void closingUserTurnIsAddedRememberedLoggedOnceAndCounted(CapturedOutput output) {
		GeminiChatModel model = rerouted().build();
		this.gemini.expectRefusal("ending with a model turn");
		this.gemini.enqueue(Reply.text("a"), Reply.text("b"));
		assertThat(prefilled(ChatClient.create(model)) + prefilled(ChatClient.create(model))).isEqualTo("ab");
		assertThat(this.gemini.requests()).hasSize(3);
		assertThat(sent("/contents/2/role").asString()).isEqualTo("user");
		assertThat(output).containsOnlyOnce("{match: \"gemini-2.5-flash\", requires-final-user-turn: true}");
		assertThat(this.meters.get("gemini.tools.repairs").tag("reason", "final-user-turn").counter().count())
			.isEqualTo(1);
		assertThat(model.getCapabilities().sourceOf(Capability.REQUIRES_FINAL_USER_TURN)).contains("learned");
		assertThat(model.getCapabilities("gemini-2.5-pro").has(Capability.REQUIRES_FINAL_USER_TURN)).isFalse();
	}

	@Test
	void flagThatTheUserSetIsNeverOverruled() {
		ChatClient chat = chat(rerouted().modelOverrides(
				List.of(new ModelOverride("gemini-2*", Map.of(Capability.REQUIRES_FINAL_USER_TURN, false)))));
		this.gemini.expectRefusal("ending with a model turn");
		assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> prefilled(chat))
			.withMessageContaining("ending with a model turn");
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@Test
	void twoKindsAreRepairedInOneRequestAndRemembered() {
		GeminiChatModel model = rerouted().build();
		this.gemini.expectRefusal("missing a thought_signature");
		this.gemini.expectRefusal("ending with a model turn");
		this.gemini.enqueue(Reply.text("a"), Reply.text("b"));
		ChatClient chat = ChatClient.create(model);
		assertThat(this.delivery.content(chat.prompt().messages(FOREIGN_CALL))).isEqualTo("a");
		assertThat(sent("/contents").findValues("thoughtSignature")).hasSize(1);
		assertThat(this.delivery.content(chat.prompt().messages(FOREIGN_CALL).messages(new AssistantMessage("So"))))
			.isEqualTo("b");
		assertThat(this.gemini.requests()).hasSize(4);
		assertThat(model.getLearnedRepairs()).hasSize(2);
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void unreadableSignaturesBecomePlaceholdersForThatRequestOnly(boolean vertex) {
		GeminiChatModel model = model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)),
				GEMINI_3)
			.build();
		this.gemini.enqueue(CALL_WEATHER, Reply.refusal(Refusal.CORRUPTED_SIGNATURE), CALL_WEATHER, Reply.text("ok"));
		assertThat(this.delivery.content(ChatClient.create(model).prompt("Go").tools(this.weather))).isEqualTo("ok");
		String stored = sent(1, "/contents/1/parts/0/thoughtSignature").asString();
		assertThat(sent(2, "/contents").findValuesAsString("thoughtSignature")).containsExactly(
				vertex ? "skip_thought_signature_validator" : "c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I=");
		assertThat(sent(3, "/contents/1/parts/0/thoughtSignature").asString()).isEqualTo(stored);
		assertThat(model.getLearnedRepairs()).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(strings = { "Multimodal function responses are not supported for this model.",
			"`function_response.parts` is not supported for this model",
			"the mime_type: image/png is not supported in `function_response.parts`" })
	void refusedMediaMovesToAFollowingContent(String refusal) {
		List<Message> messages = List.of(FOREIGN_CALL.get(0), FOREIGN_CALL.get(1), ToolResult.toMessage(
				List.of(new ToolResult("1", "weather", "A map", false,
						List.of(Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(new byte[] { 1, 2 }).build()))),
				Map.of()));
		this.gemini.enqueue(Reply.error(400, refusal), Reply.text("a"), Reply.text("b"));
		ChatClient chat = chat(model());
		this.delivery.content(chat.prompt().messages(messages));
		this.delivery.content(chat.prompt().messages(messages));
		assertThat(sent(0, "/contents/2").findValues("inlineData")).hasSize(1);
		assertThat(sent(1, "/contents/2").findValues("inlineData")).isEmpty();
		assertThat(sent(1, "/contents/3").findValues("inlineData")).hasSize(1);
		assertThat(sent(2, "")).isEqualTo(sent(1, ""));
	}

	@ParameterizedTest
	@EnumSource(value = Refusal.class, names = { "TOO_MANY_STATES", "TOO_MUCH_BRANCHING" })
	void boundsMoveIntoDescriptionsAndAreStillEnforced(Refusal refusal) {
		this.gemini.enqueue(Reply.refusal(refusal), Reply.call("bounded", "{\"ids\":[1,2,3]}"),
				Reply.call("bounded", "{\"ids\":[1]}"), Reply.text("a"), Reply.text("b"));
		GeminiChatModel model = model().build();
		ChatClient chat = ChatClient.create(model);
		assertThat(this.delivery.content(chat.prompt("Go").tools(this.bounded, this.weather))).isEqualTo("a");
		assertThat(sent(IDS)).isEqualTo(
				json("""
						{'type':'array','description':'The ids (maxItems: 2)','items':{'anyOf':[
						{'type':'integer','description':'(maximum: 9)'},{'type':'integer','description':'(minimum: 100)'}]}}"""));
		assertThat(sent("/tools/0/functionDeclarations/0/parametersJsonSchema/properties").has("maximum")).isTrue();
		assertThat(this.bounded.inputs()).containsExactly("{\"ids\":[1]}");
		assertThat(model.getLearnedRepairs()).extracting(LearnedRepair::subject)
			.containsExactly("the schema of tool 'bounded'");
		assertThat(model.describe(this.bounded).schema().json()).doesNotContain("\"maxItems\"");
		this.delivery.content(chat.prompt("Go").tools(RecordingTool.of("other", BOUNDED.replace("2", "3"))));
		assertThat(sent(IDS + "/maxItems").asInt()).isEqualTo(3);
	}

	@ParameterizedTest
	@EnumSource(value = OutputMode.class, names = { "NATIVE", "TOOL" })
	void boundsOfTheAnswerMoveToo(OutputMode mode) {
		String answer = "{\"stars\":4}";
		this.gemini.enqueue(Reply.refusal(Refusal.TOO_MANY_STATES),
				(mode != OutputMode.TOOL) ? Reply.text(answer) : Reply.call("final_answer", answer));
		assertThat(this.delivery.entity(ask().advisors(GeminiAdvisorParams.outputMode(mode)), Rating.class).stars())
			.isEqualTo(4);
		assertThat(sent(0, "").findValues("maximum")).hasSize(1);
		assertThat(sent("").findValues("maximum")).isEmpty();
		assertThat(sent("").findValuesAsString("description")).anyMatch((text) -> text.contains("maximum: 5"));
	}

	@ParameterizedTest
	@CsvSource({ GEMINI_3 + ",Corrupted thought signature.",
			GEMINI_2 + ",Function call is missing a thought_signature" })
	void callThatIsBeingCorrectedGetsAPlaceholderToo(String model, String refusal) {
		this.gemini.enqueue(Reply.call("weather", "{}"), Reply.error(400, refusal), Reply.text("ok"));
		assertThat(this.delivery.content(ask(model(model)).tools(this.weather))).isEqualTo("ok");
		assertThat(sent("/contents").findValuesAsString("thoughtSignature"))
			.containsExactly("c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I=");
	}

	@Test
	void boundsStayWhereNothingElseWouldEnforceThem() {
		this.gemini.enqueue(Reply.refusal(Refusal.TOO_MANY_STATES));
		assertThatExceptionOfType(GeminiApiException.class)
			.isThrownBy(() -> this.delivery.content(ask(model().validateArguments(false)).tools(this.bounded)));
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void settingDecidesWhereBoundsGo(boolean inSchemas) {
		this.gemini.enqueue(Reply.refusal(Refusal.TOO_MANY_STATES));
		GeminiChatModelBuilder model = model()
			.modelOverrides(List.of(new ModelOverride("*", Map.of(Capability.BOUNDS_IN_SCHEMAS, inSchemas))));
		assertThatExceptionOfType(GeminiApiException.class)
			.isThrownBy(() -> this.delivery.content(ask(model).tools(this.bounded)));
		assertThat(sent(IDS).has("maxItems")).isEqualTo(inSchemas);
	}

	@Test
	void repairThatDoesNotHelpIsTriedOnceAndNotLearned() {
		this.gemini.enqueue(Reply.refusal(Refusal.TOO_MANY_STATES), Reply.refusal(Refusal.TOO_MANY_STATES));
		GeminiChatModel model = model().build();
		assertThatExceptionOfType(GeminiApiException.class)
			.isThrownBy(() -> this.delivery.content(ChatClient.create(model).prompt("Go").tools(this.bounded)))
			.withMessageContainingAll("too many states", "bounded");
		assertThat(model.getLearnedRepairs()).isEmpty();
	}

	@ParameterizedTest
	@EnumSource(value = Refusal.class, mode = Mode.EXCLUDE, names = { "CACHE_NOT_FOUND", "SPENDING_CAP", "CANCELLED" })
	void requestThatNoRepairChangesIsNotSentAgain(Refusal refusal) {
		this.gemini.enqueue(Reply.refusal(refusal));
		assertThatExceptionOfType(GeminiApiException.class)
			.isThrownBy(() -> this.delivery.content(ask(model(GEMINI_2)).tools(this.weather)));
		assertThat(this.gemini.requests()).hasSize(1);
	}

	record Rating(@Schema(minimum = "1", maximum = "5") int stars) {
	}

}
