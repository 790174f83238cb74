package dev.geminitools.history;

import java.util.Map;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.util.StringUtils;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Histories that people really have become requests that the strict mock accepts.
 */
class HistoriesTests extends AbstractGeminiTests {

	private static final UserMessage USER = new UserMessage("Go");

	private static AssistantMessage calls(String... ids) {
		return AssistantMessage.builder()
			.content("")
			.toolCalls(Stream.of(ids)
				.map((id) -> new AssistantMessage.ToolCall(id, "function", "weather", "{\"city\":\"" + id + "\"}"))
				.toList())
			.build();
	}

	private static ToolResponseMessage results(String... ids) {
		return ToolResponseMessage.builder()
			.responses(Stream.of(ids)
				.map((id) -> new ToolResponseMessage.ToolResponse(id, "weather", "for " + id))
				.toList())
			.build();
	}

	private void send(GeminiChatModelBuilder model, Message... messages) {
		this.gemini.enqueue(Reply.text("ok"));
		assertThat(chat(model).prompt().messages(messages).tools(this.weather).call().content()).isEqualTo("ok");
	}

	private AssistantMessage firstTurn(ChatModel model, Reply reply) {
		this.gemini.enqueue(reply);
		return model
			.call(new Prompt("Go",
					GoogleGenAiChatOptions.builder().model(GEMINI_3).toolCallbacks(this.weather).build()))
			.getResult()
			.getOutput();
	}

	@Test
	void systemMessagesBecomeOneInstruction() {
		send(model(), new SystemMessage("One"), USER, new SystemMessage("Two"));
		assertThat(sent("/systemInstruction/parts")).isEqualTo(json("[{'text':'One'},{'text':'Two'}]"));
	}

	@Test
	void emptyAssistantTurnIsLeftOut() {
		send(model(), USER, new AssistantMessage(""), new UserMessage("Hello?"));
		assertThat(sent("/contents").findValuesAsString("text")).containsExactly("Go", "Hello?");
	}

	@Test
	void emptyReplyIsLeftOut() {
		send(model(), USER, firstTurn(model().maxCorrections(0).build(), Reply.parts(text("{'text':''}"))),
				new UserMessage("Hello?"));
		assertThat(sent("/contents").findValuesAsString("text")).containsExactly("Go", "Hello?");
	}

	@ParameterizedTest
	@CsvSource({ "false,c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I=", "true,skip_thought_signature_validator" })
	void anotherProvidersCallsGetThePlaceholderAndNoIds(boolean vertex, String placeholder) {
		send(model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)), GEMINI_3), USER,
				calls("a", "b"), results("b"), results("a"));
		assertThat(sent("/contents").findValuesAsString("thoughtSignature")).containsExactly(placeholder);
		assertThat(sent("/contents").findValues("id")).isEmpty();
		assertThat(sent("/contents/2").findValuesAsString("result")).containsExactly("for a", "for b");
	}

	@Test
	void resultWhoseCallWasDroppedStaysAToolResult() {
		send(model(), results("a"), new AssistantMessage("Cold"), USER);
		assertThat(sent("/contents/2/parts/0/functionResponse/response")).isEqualTo(json("{'result':'for a'}"));
	}

	@ParameterizedTest
	@CsvSource({ "c1,c1", "local_1,''" })
	void resultOfACachedCallIsLeftAsItIs(String id, String sentId) {
		this.gemini.enqueue(Reply.text("ok"));
		model().build()
			.call(new Prompt(results(id),
					GoogleGenAiChatOptions.builder()
						.model(GEMINI_3)
						.useCachedContent(true)
						.cachedContentName("cachedContents/a")
						.build()));
		assertThat(sent("/contents")).hasSize(1);
		assertThat(sent("/contents/0/parts/0/functionResponse/id").asString("")).isEqualTo(sentId);
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void repairInsideTheCurrentTurnIsWarnedOfOnce(CapturedOutput output) {
		ChatClient chat = chat(model());
		this.gemini.respondWith((request) -> Reply.text("ok"));
		chat.prompt().messages(USER, calls("a"), results("b"), USER, calls("c"), results("c")).call().content();
		assertThat(output).doesNotContain("losing tool messages");
		chat.prompt().messages(USER, results("a")).call().content();
		chat.prompt().messages(USER, calls("a", "b"), results("a")).call().content();
		assertThat(output).containsOnlyOnce("losing tool messages");
		send(model(), USER, calls("a", "b"), results("a"));
		assertThat(StringUtils.countOccurrencesOf(output.getAll(), "losing tool messages")).isEqualTo(2);
	}

	@Test
	void emptyUserTurnDoesNotCloseAHistory() {
		send(model("gemini-3.8-flash"), USER, new AssistantMessage("Once upon"), new UserMessage(""));
		assertThat(sent("/contents").findValuesAsString("text")).endsWith("Once upon", "", "Continue.");
	}

	@Test
	void callWithoutAResultIsSaidToHaveNone() {
		send(model(), USER, calls("a", "b"), results("b"), USER);
		assertThat(sent("/contents/2").findValues("response"))
			.containsExactly(json("{'error':'No result is on record for this call.'}"), json("{'result':'for b'}"));
	}

	@ParameterizedTest
	@CsvSource({ "gemini-3.5-flash,2", "gemini-3.8-flash,3" })
	void historyThatEndsWithTheModelIsContinuedWhereGeminiDemandsIt(String model, int contents) {
		send(model(model), USER, new AssistantMessage("Once upon"));
		assertThat(sent("/contents")).hasSize(contents);
	}

	@ParameterizedTest
	@CsvSource({ "gemini-2.5-flash,false", "gemini-3.8-flash,false", "gemini-3.5-flash,true" })
	void anotherModelOrBackendGetsNothingThatOnlyTheFirstCanRead(String model, boolean vertex) {
		AssistantMessage turn = firstTurn(model().build(), Reply.parts(text("{'text':'Hmm','thought':true}"),
				text("{'toolCall':{'id':'s'},'thoughtSignature':'c2ln'}"), text("{'toolResponse':{'id':'s'}}"),
				text("{'text':'Looking'}"),
				text("{'functionCall':{'id':'c','name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'c2ln'}")));

		send(model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)), model), USER, turn,
				results("c"));
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain("c2ln");
		assertThat(sent("/contents/1/parts").valueStream()
			.<JsonNode>map((part) -> ((ObjectNode) part).without("thoughtSignature"))).containsExactly(
					json("{'text':'Looking'}"), json("{'functionCall':{'name':'weather','args':{'city':'Oslo'}}}"));
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void messageOfSpringAisOwnModelKeepsItsSignature(boolean throughJson) {
		AssistantMessage turn = firstTurn(
				GoogleGenAiChatModel.builder().genAiClient(developerApi(this.gemini).build()).build(), Reply.parts(
						text("{'functionCall':{'name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'c2ln'}")));
		Map<String, Object> metadata = throughJson
				? Json.MAPPER.readValue(Json.write(turn.getMetadata()), new TypeReference<>() {
				}) : turn.getMetadata();
		send(model(), USER,
				AssistantMessage.builder().content("").toolCalls(turn.getToolCalls()).properties(metadata).build(),
				results(turn.getToolCalls().get(0).id()));
		assertThat(sent("/contents/1/parts"))
			.isEqualTo(json("[{'functionCall':{'name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'c2ln'}]"));
	}

	@ParameterizedTest
	@CsvSource({ "CALL,false", "CALL,true", "STREAM,false", "STREAM,true" })
	void jdbcMemoryGivesValidRequests(Delivery delivery, boolean insideToolLoop) {
		try (SingleConnectionDataSource database = new SingleConnectionDataSource("jdbc:h2:mem:", true)) {
			new ResourceDatabasePopulator(
					new ClassPathResource("org/springframework/ai/chat/memory/repository/jdbc/schema-h2.sql"))
				.execute(database);
			ChatMemory memory = MessageWindowChatMemory.builder()
				.chatMemoryRepository(JdbcChatMemoryRepository.builder().dataSource(database).build())
				.build();
			MessageChatMemoryAdvisor.Builder advisor = MessageChatMemoryAdvisor.builder(memory);
			ChatClient chat = ChatClient.builder(model("gemini-3.8-flash").build())
				.defaultTools(this.weather)
				.defaultAdvisors((insideToolLoop ? advisor.order(0) : advisor).build())
				.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
				.build();
			this.gemini.enqueue(CALL_WEATHER, Reply.text("Cold."), CALL_WEATHER, Reply.text("Still cold."));
			assertThat(delivery.content(chat.prompt("Weather?"))).isEqualTo("Cold.");
			assertThat(delivery.content(chat.prompt("And now?"))).isEqualTo("Still cold.");
			assertThat(sent("/contents").findValuesAsString("text")).containsSubsequence("Weather?", "Cold.",
					"And now?");
			assertThat(sent("/contents").findValues("celsius")).isNotEmpty();
			this.gemini.verify();
		}
	}

}
