package dev.geminitools.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AbstractMessage;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.MessageType;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.messages.part.MediaPart;
import org.springframework.ai.chat.messages.part.MessagePart;
import org.springframework.ai.chat.messages.part.OpaquePayload;
import org.springframework.ai.chat.messages.part.ReasoningPart;
import org.springframework.ai.chat.messages.part.TextPart;
import org.springframework.ai.chat.messages.part.ToolCallPart;
import org.springframework.ai.chat.messages.part.ToolResultPart;
import org.springframework.ai.chat.messages.part.UnknownPart;
import org.springframework.ai.chat.metadata.FinishReasonCategory;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.model.MessageAggregator;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.MimeTypeUtils;
import org.springframework.util.StringUtils;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.internal.history.History;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.support.Json;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Messages that are made of parts, on their way to Gemini and back.
 */
class PartsOn21Tests extends AbstractGeminiTests {

	private static final UserMessage USER = new UserMessage("Go");

	private static final String THOUGHT = "{'text':'Hmm','thought':true}";

	private static final String CALL = "{'functionCall':{'id':'c1','name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'Y2FsbA=='}";

	private static final String SEARCH = """
			{'toolCall':{'id':'s1','toolType':'GOOGLE_SEARCH_WEB','args':{'queries':['oslo']}},'thoughtSignature':'c2VhcmNo'},\
			{'toolResponse':{'id':'s1','toolType':'GOOGLE_SEARCH_WEB','response':{'search_suggestions':'<b>'}},'thoughtSignature':'Zm91bmQ='}""";

	private static final String CODE = """
			{'executableCode':{'language':'PYTHON','code':'print(1)'},'thoughtSignature':'Y29kZQ=='},\
			{'codeExecutionResult':{'outcome':'OUTCOME_OK','output':'1'}}""";

	private static final String IMAGE = "{'inlineData':{'mimeType':'image/png','data':'AQID'},'thoughtSignature':'aW1n'}";

	private static final String END = "{'text':'','thoughtSignature':'ZW5k'}";

	private static final OpaquePayload SIGNATURE = new OpaquePayload("google", "thought_signature", "c2ln");

	private static final ToolCall WEATHER = new ToolCall("c1", "function", "weather", "{\"city\":\"Oslo\"}");

	private static final TypeReference<List<MessagePart>> PARTS = new TypeReference<>() {
	};

	private static MediaPart image(int content) {
		return MediaPart
			.of(Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(new byte[] { (byte) content }).build());
	}

	private static Reply reply(String parts) {
		return Reply.parts(json("[" + parts + "]").valueStream().map(JsonNode::toString).toArray(String[]::new));
	}

	private static ToolResponseMessage result(String id) {
		return ToolResponseMessage.builder().responses(List.of(new ToolResponse(id, "weather", "4"))).build();
	}

	private void send(GeminiChatModelBuilder model, Message... messages) {
		this.gemini.enqueue(Reply.text("ok"));
		assertThat(chat(model).prompt().messages(messages).tools(this.weather).call().content()).isEqualTo("ok");
	}

	private Generation generation(ChatModel model, Delivery delivery, String parts) {
		this.gemini.enqueue(reply(parts));
		Prompt prompt = new Prompt(USER,
				GoogleGenAiChatOptions.builder().model(GEMINI_3).toolCallbacks(this.weather).build());
		if (delivery == Delivery.CALL) {
			return model.call(prompt).getResult();
		}
		AtomicReference<ChatResponse> whole = new AtomicReference<>();
		new MessageAggregator().aggregate(model.stream(prompt), whole::set).blockLast(Delivery.PATIENCE);
		return whole.get().getResult();
	}

	private static Message onlyParts(Message message) {
		return fromParts(message.getMessageType(),
				Json.MAPPER.writerFor(PARTS).writeValueAsString(((AbstractMessage) message).getParts()));
	}

	private static Message fromParts(MessageType type, String json) {
		List<MessagePart> parts = Json.MAPPER.readValue(json, PARTS);
		return switch (type) {
			case ASSISTANT -> AssistantMessage.builder().parts(parts).build();
			case TOOL -> ToolResponseMessage.builder().parts(parts).build();
			default -> UserMessage.builder().parts(parts).build();
		};
	}

	private static UserMessage interleaved() {
		return UserMessage.builder()
			.part(TextPart.of("This"))
			.part(image(1))
			.part(TextPart.of("or this?"))
			.part(image(2))
			.build();
	}

	@ParameterizedTest
	@EnumSource
	void usersPartsKeepTheirOrder(Delivery delivery) {
		this.gemini.enqueue(Reply.text("ok"));
		delivery.content(chat(model()).prompt().messages(interleaved()));
		assertThat(sent("/contents/0/parts")).isEqualTo(json("""
				[{'text':'This'},{'inlineData':{'mimeType':'image/png','data':'AQ=='}},
				{'text':'or this?'},{'inlineData':{'mimeType':'image/png','data':'Ag=='}}]"""));
	}

	@Test
	void instructionGoesAfterTheUsersParts() {
		UserMessage instructed = History.withInstruction(interleaved(), "Answer in JSON");
		send(model(), instructed);
		assertThat(sent("/contents/0/parts")).map((part) -> Json.string(part, "text").strip())
			.containsExactly("This", "", "or this?", "", "Answer in JSON");
	}

	@Test
	void googlesSignaturesAreSentAndAnotherProvidersAreNot() {
		OpaquePayload foreign = new OpaquePayload("anthropic", "signature", "Zm9yZWlnbg==");
		send(model(), USER,
				AssistantMessage.builder()
					.part(new ReasoningPart("Theirs", null, foreign, Map.of()))
					.part(new UnknownPart("anthropic", "server_tool_use", "{\"a\":1}", null, Map.of()))
					.part(new TextPart("Looking", foreign, Map.of()))
					.part(new ToolCallPart(WEATHER, SIGNATURE, Map.of()))
					.build(),
				result("c1"));
		assertThat(sent("/contents/1/parts"))
			.isEqualTo(json("[{'text':'Looking'}," + CALL.replace("Y2FsbA==", "c2ln") + "]"));
	}

	static Stream<Arguments> turns() {
		return Stream
			.of(THOUGHT + "," + CALL, THOUGHT + ",{'text':'Wait'}," + SEARCH + "," + CALL, CALL + "," + SEARCH,
					"{'text':'Sum'}," + CODE + ",{'text':'One'}," + END, "{'text':'Here'}," + IMAGE + "," + END,
					"{'text':'Hmm','thought':true,'thoughtSignature':'aG1t'},{'text':'Cold','thoughtSignature':'ZW5k'}")
			.flatMap((parts) -> Stream.of(Delivery.values()).map((delivery) -> Arguments.of(parts, delivery)));
	}

	@ParameterizedTest
	@MethodSource("turns")
	void replyHasThePartsAndCategoryThatSpringAisOwnModelGives(String parts, Delivery delivery) {
		Generation theirs = generation(
				GoogleGenAiChatModel.builder().genAiClient(developerApi(this.gemini).build()).build(), delivery, parts);
		Generation ours = generation(model().build(), delivery, parts);
		assertThat(ours.getOutput().getParts()).map(PartsOn21Tests::comparable)
			.isEqualTo(theirs.getOutput().getParts().stream().map(PartsOn21Tests::comparable).toList());
		assertThat(ours.getMetadata().getFinishReasonCategory())
			.isEqualTo(parts.contains(CALL) ? FinishReasonCategory.TOOL_CALL : FinishReasonCategory.COMPLETED);
	}

	// Media get random names, and the SDK orders members in its own way.
	private static Object comparable(MessagePart part) {
		if (part instanceof MediaPart media) {
			return List.of(media.media().getMimeType(), Arrays.toString(media.media().getDataAsByteArray()),
					media.payload());
		}
		if (part instanceof UnknownPart unknown) {
			return Arrays.asList(unknown.provider(), unknown.kind(), Json.tryRead(unknown.rawJson()),
					unknown.payload());
		}
		return part.withAttributes(Map.of());
	}

	@ParameterizedTest
	@MethodSource("turns")
	void storeOfPartsGivesExactReplay(String parts, Delivery delivery) {
		Message turn = onlyParts(generation(model().build(), delivery, parts).getOutput());
		send(model(), USER, turn, parts.contains(CALL) ? result("c1") : USER);
		assertThat(sent("/contents/1/parts")).isEqualTo(json("[" + parts + "]"));
	}

	@ParameterizedTest
	@MethodSource("turns")
	void partsOfSpringAisOwnModelGoBackWithTheirSignatures(String parts, Delivery delivery) {
		ChatModel theirs = GoogleGenAiChatModel.builder().genAiClient(developerApi(this.gemini).build()).build();
		send(model(), USER, onlyParts(generation(theirs, delivery, parts).getOutput()),
				parts.contains(CALL) ? result("c1") : USER);
		JsonNode sent = sent("/contents/1/parts");
		for (String member : List.of("thoughtSignature", "functionCall", "toolResponse", "executableCode",
				"inlineData")) {
			assertThat(sent.findValues(member)).isEqualTo(json("[" + parts + "]").findValues(member));
		}
	}

	@ParameterizedTest
	@CsvSource({ "CALL,true", "STREAM,true", "CALL,false", "STREAM,false" })
	void storeOfPartsSendsWhatTheMetadataWould(Delivery delivery, boolean insideToolLoop) {
		List<JsonNode> requests = new ArrayList<>();
		for (UnaryOperator<Message> store : List.<UnaryOperator<Message>>of(JsonMemory::storedAndRead,
				PartsOn21Tests::onlyParts)) {
			this.gemini.enqueue(reply(THOUGHT
					+ ",{'text':'Trying. '},{'functionCall':{'name':'nothing','args':{}},'thoughtSignature':'YmFk'}"),
					reply(THOUGHT + ",{'text':'Wait. '}," + SEARCH
							+ ",{'functionCall':{'name':'default_api.weather','args':{'city':'Oslo','note':null}},'thoughtSignature':'c2ln'}"),
					reply("{'text':'So','thought':true}," + SEARCH + ",{'text':'Cold.'}," + END), Reply.text("Bye"));
			MessageChatMemoryAdvisor.Builder advisor = MessageChatMemoryAdvisor
				.builder(new Memory(store, new ArrayList<>()));
			ChatClient chat = ChatClient.builder(model().build())
				.defaultTools(this.weather)
				.defaultAdvisors((insideToolLoop ? advisor.order(0) : advisor).build())
				.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
				.build();
			assertThat(delivery.content(chat.prompt("Weather?"))).endsWith("Cold.");
			delivery.content(chat.prompt("Thanks"));
			requests.add(sent("/contents"));
		}
		assertThat(requests.get(1)).isEqualTo(requests.get(0));
		assertThat(requests.get(1).findValuesAsString("thoughtSignature")).endsWith("c2VhcmNo", "Zm91bmQ=", "ZW5k");
	}

	@ParameterizedTest
	@EnumSource
	void storeOfPartsReplaysAnAnswerThatCameAsACall(Delivery delivery) {
		String answer = "{'functionCall':{'name':'final_answer','args':{'city':'Oslo'}},'thoughtSignature':'c2ln'}";
		this.gemini.enqueue(reply("{'text':'Here it is'}," + answer), Reply.text("Bye"));
		List<Message> kept = new ArrayList<>();
		ChatClient chat = ChatClient.builder(model().build())
			.defaultAdvisors(MessageChatMemoryAdvisor.builder(new Memory(PartsOn21Tests::onlyParts, kept)).build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.build();
		assertThat(delivery.entity(chat.prompt("Where?").advisors(GeminiAdvisorParams.outputMode(OutputMode.TOOL)),
				Place.class))
			.isEqualTo(new Place("Oslo"));
		assertThat(kept.get(1).getText()).isEqualTo("{\"city\":\"Oslo\"}");
		delivery.content(chat.prompt("Thanks"));
		assertThat(sent("/contents/1/parts")).isEqualTo(json("[{'text':'Here it is'}," + answer + "]"));
	}

	@Test
	void changedPartsWinOverTheStoredTurn() {
		AssistantMessage turn = (AssistantMessage) onlyParts(generation(model().build(), Delivery.CALL,
				"{'text':'Card 4111','thought':true},{'text':'Card 4111'}," + CALL)
			.getOutput());
		assertThat(turn.getParts().get(2).attributes().get("geminiTurn")).contains("Y2FsbA==").doesNotContain("4111");
		send(model(), USER,
				AssistantMessage.builder()
					.part(ReasoningPart.of("Card ****"))
					.part(TextPart.of("Card ****"))
					.part(turn.getParts().get(2))
					.build(),
				result("c1"));
		assertThat(sent("/contents/1/parts"))
			.isEqualTo(json("[{'text':'Card ****','thought':true},{'text':'Card ****'}," + CALL + "]"));
		send(model(), USER, turn.mutate().part(image(1)).build(), result("c1"));
		assertThat(sent("/contents/1/parts/3/inlineData/data").asString()).isEqualTo("AQ==");
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void storeOfPartsGivesAnotherBackendNoSignature(boolean changed) {
		AssistantMessage turn = (AssistantMessage) onlyParts(
				generation(model().build(), Delivery.CALL, THOUGHT + ",{'text':'Wait'}," + SEARCH + "," + CALL)
					.getOutput());
		send(model(GeminiClients.build(vertexAi(this.gemini)), GEMINI_3), USER,
				changed ? turn.mutate().content("Hold").build() : turn, result("c1"));
		assertThat(sent("/contents/1/parts")).isEqualTo(json("[{'text':'" + (changed ? "Hold" : "Wait")
				+ "'},{'functionCall':{'name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'skip_thought_signature_validator'}]"));
	}

	@ParameterizedTest
	@EnumSource
	void resultPartsGiveMediaAndErrors(Delivery delivery) {
		this.gemini.enqueue(Reply.text("ok"));
		ToolCall second = new ToolCall("c2", "function", "weather", "{}");
		delivery.content(chat(model()).prompt()
			.tools(this.weather)
			.messages(USER, AssistantMessage.builder().toolCalls(List.of(WEATHER, second)).build(),
					ToolResponseMessage.builder()
						.result(new ToolResultPart("c1", "weather", List.of(image(1)), false, null, Map.of()))
						.result(new ToolResultPart("c2", "weather", List.of(TextPart.of("No city")), true, null,
								Map.of()))
						.build()));
		assertThat(sent("/contents/2").findValues("functionResponse")).containsExactly(json(
				"{'name':'weather','response':{'result':''},'parts':[{'inlineData':{'mimeType':'image/png','data':'AQ=='}}]}"),
				json("{'name':'weather','response':{'error':'No city'}}"));
	}

	@Test
	void ownResultsArePartsToo() {
		MediaPart image = image(1);
		assertThat(ToolResult
			.toMessage(List.of(new ToolResult("c1", "weather", "Blurred", true, List.of(image.media()))), Map.of())
			.getResults()).containsExactly(
					new ToolResultPart("c1", "weather", List.of(TextPart.of("Blurred"), image), true, null, Map.of()));
	}

	@Test
	void thoughtIsStoredThreeTimesWithPartsAndMetadata() {
		List<Message> kept = new ArrayList<>();
		for (int round = 0; round < 5; round++) {
			this.gemini.enqueue(Reply.thought("<" + round + ">").andCall("weather", "{\"city\":\"Oslo\"}"));
		}
		this.gemini.enqueue(Reply.text("Cold."));
		ask().tools(this.weather)
			.advisors(MessageChatMemoryAdvisor.builder(new Memory(UnaryOperator.identity(), kept)).order(0).build())
			.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.call()
			.content();
		assertThat(StringUtils.countOccurrencesOf(kept.toString(), "<0>")).isEqualTo(3);
	}

	@ParameterizedTest
	@ValueSource(strings = { "call", "stream" })
	void releasedPartsOpenWholeAndChangesToThemWin(String delivery) {
		JsonNode file = StoredFormatTests.released("c89723e/spring-ai-2.1-" + delivery);
		send(model(), releasedParts(file.toString()));
		assertThat(sent("/contents")).isEqualTo(file.get("contentsOfTheNextRequest"));
		send(model(), releasedParts(file.toString().replace("Second. ", "Masked. ").replace("Cold.", "Warm.")));
		assertThat(this.gemini.lastRequest().rawBody()).contains("Masked. ", "Warm.", "c2ln", "AQID")
			.doesNotContain("/city: is required", "ZW5k");
	}

	private static Message[] releasedParts(String file) {
		return Stream
			.concat(Json.MAPPER.readTree(file)
				.get("messages")
				.valueStream()
				.map((message) -> fromParts(MessageType.valueOf(Json.string(message, "type")),
						message.get("parts").toString())),
					Stream.of(new UserMessage("Thanks")))
			.toArray(Message[]::new);
	}

	record Place(String city) {
	}

	private record Memory(UnaryOperator<Message> store, List<Message> kept) implements ChatMemory {

		@Override
		public void add(String conversationId, List<Message> messages) {
			messages.stream().map(this.store).forEach(this.kept::add);
		}

		@Override
		public List<Message> get(String conversationId) {
			return List.copyOf(this.kept);
		}

		@Override
		public void clear(String conversationId) {
			this.kept.clear();
		}

	}

}
