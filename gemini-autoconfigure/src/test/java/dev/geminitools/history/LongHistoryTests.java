package dev.geminitools.history;

import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.internal.declaration.ToolDeclarations;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.history.History;
import dev.geminitools.internal.history.HistoryCache;
import dev.geminitools.internal.history.HistoryRules;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

/**
 * A history that was sent before goes out just as it would for the first time.
 */
class LongHistoryTests extends AbstractGeminiTests {

	private static final String TURN = "geminiTurn";

	private static final Predicate<Message> QUESTION = UserMessage.class::isInstance;

	private static final Predicate<Message> CALL = (message) -> message instanceof AssistantMessage assistant
			&& assistant.hasToolCalls();

	private static final Predicate<Message> ANSWER = CALL.negate().and(AssistantMessage.class::isInstance);

	private static final Predicate<Message> RESULT = ToolResponseMessage.class::isInstance;

	private final List<Message> messages = new ArrayList<>();

	private final HistoryCache cache = new HistoryCache();

	private ChatModel model;

	// 115 messages, with a tool round in every other exchange.
	@BeforeEach
	void converse() {
		this.model = model().build();
		for (int i = 0; i < 38; i++) {
			this.messages.add(new UserMessage("Question \"" + i + "\""));
			if (i % 2 == 1) {
				AssistantMessage call = reply(CALL_WEATHER);
				this.messages.addAll(List.of(call, results(call.getToolCalls().get(0).id(), "Result " + i, true)));
			}
			this.messages.add(reply(Reply.parts(text("{'text':'Answer " + i + "','thoughtSignature':'c2ln'}"))));
		}
		this.messages.add(new UserMessage("Last"));
		this.gemini.respondWith((request) -> Reply.text("ok"));
	}

	static Stream<Arguments> changes() {
		Predicate<Message> any = (message) -> true;
		return Stream.of(change("removed", any, (history, at) -> history.remove((int) at)),
				change("system message before", any, (history, at) -> history.add(at, new SystemMessage("Mind"))),
				change("question before", any, (history, at) -> history.add(at, new UserMessage("Wait"))),
				change("last of the history", any, (history, at) -> history.subList(at + 1, history.size()).clear()),
				replace("other question", QUESTION, (question) -> new UserMessage("Other")),
				replace("empty question", QUESTION, (question) -> new UserMessage("")),
				replace("question as an answer", QUESTION, (question) -> new AssistantMessage(question.getText())),
				replace("question with an image", QUESTION,
						(question) -> UserMessage.builder().text(question.getText()).media(image(new byte[1])).build()),
				replace("masked answer", ANSWER,
						(answer) -> AssistantMessage.builder().content("***").properties(answer.getMetadata()).build()),
				replace("other arguments", CALL, (call) -> withArguments(call, "{\"city\":\"Rome\"}")),
				replace("other result", RESULT,
						(result) -> ToolResponseMessage.builder()
							.responses(List.of(new ToolResponseMessage.ToolResponse(idOf(result), "weather", "Other")))
							.metadata(result.getMetadata())
							.build()),
				change("turn dropped in place", ANSWER, (history, at) -> history.get(at).getMetadata().remove(TURN)),
				change("turn edited in place", ANSWER,
						(history, at) -> history.get(at)
							.getMetadata()
							.compute(TURN, (key, turn) -> turn.toString().replace("c2ln", "bmV3"))),
				change("error dropped in place", RESULT,
						(history, at) -> history.get(at).getMetadata().remove("geminiToolResults")));
	}

	@ParameterizedTest
	@MethodSource("changes")
	void changeAtAnyPlaceIsSent(Predicate<Message> target, BiConsumer<List<Message>, Integer> change) {
		for (int at = 0; at < 36; at++) {
			if (target.test(this.messages.get(at))) {
				List<Message> history = copies();
				String before = sendOften(history);
				change.accept(history, at);
				assertThat(sendOften(history)).isNotEqualTo(before).isEqualTo(sendAsNew(history));
			}
		}
	}

	@ParameterizedTest
	@EnumSource
	void windowThatMovesOnIsSentWhole(Delivery delivery) {
		ChatClient chat = ChatClient.create(this.model);
		for (int start = 0; start < 16; start++) {
			List<Message> window = this.messages.subList(start, start + 100);
			delivery.content(chat.prompt().messages(window));
			String body = this.gemini.lastRequest().rawBody();
			delivery.content(chat.prompt().messages(copies().subList(start, start + 100)));
			assertThat(body).isEqualTo(this.gemini.lastRequest().rawBody());
		}
	}

	@ParameterizedTest
	@CsvSource({ "gemini-2.5-flash,false", "gemini-3.8-flash,false", "gemini-3.5-flash,true" })
	void anotherModelOrBackendGetsNoSignatureOfTheFirst(String name, boolean vertex) {
		assertThat(sendOften(this.messages)).contains("c2ln");
		this.model = model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)), name)
			.build();
		assertThat(sendOften(this.messages)).doesNotContain("c2ln").isEqualTo(sendAsNew(this.messages));
	}

	@Test
	void changedBytesOfAnImageAreSent() {
		byte[] bytes = { 0, 0, 0 };
		this.messages.set(6, UserMessage.builder().text("Look").media(image(bytes)).build());
		assertThat(sendOften(this.messages)).contains("\"AAAA\"");
		bytes[2] = 1;
		assertThat(send(this.messages)).contains("\"AAAB\"");
	}

	@Test
	void eachResultKeepsItsOwnImage() {
		for (int at : new int[] { 4, 70 }) {
			Media image = image(new byte[] { 0, 0, (byte) at });
			this.messages.set(at,
					ToolResult.toMessage(List
						.of(new ToolResult(idOf(this.messages.get(at)), "weather", "Map", false, List.of(image))),
							Map.of()));
		}
		sendOften(this.messages);
		assertThat(sent("/contents/4").findValuesAsString("data")).containsExactly("AAAE");
		assertThat(sent("/contents/70").findValuesAsString("data")).containsExactly("AABG");
	}

	@Test
	void oldImageGivesWayAfterItWasSentOften() {
		this.messages.set(4, ToolResult.toMessage(List
			.of(new ToolResult(idOf(this.messages.get(4)), "weather", "Map", false, List.of(image(new byte[3])))),
				Map.of()));
		assertThat(sendOften(this.messages)).contains("\"AAAA\"");
		this.messages.add(UserMessage.builder().text("Look").media(image(new byte[72_000_000])).build());
		assertThat(pieces(this.messages)).filteredOn((piece) -> piece.length < 1_000_000)
			.map(String::new)
			.anyMatch((piece) -> piece.contains("the request would be too large"));
	}

	@Test
	void imageAddedInPlaceIsSent() {
		assumeFalse(SpringAiLine.HAS_PARTS, "Only Spring AI 2.0 gives out a message's own list");
		sendOften(this.messages);
		((UserMessage) this.messages.get(6)).getMedia().add(image(new byte[3]));
		assertThat(send(this.messages)).contains("\"AAAA\"");
	}

	@Test
	void editedCallFollowsTheToolsOfEachRequest() {
		this.messages.set(3, withArguments(this.messages.get(3), "{\"city\":\"Rome\"}"));
		sendOften(this.messages);
		assertThat(sent("/contents/3").findValue("args")).isEqualTo(json("{'city':'Rome'}"));
		ChatClient.create(this.model)
			.prompt()
			.messages(this.messages)
			.tools(RecordingTool.of("weather", text("{'type':['object','string']}")))
			.call()
			.content();
		assertThat(sent("/contents/3").findValue("args")).isEqualTo(json("{'value':{'city':'Rome'}}"));
	}

	@Test
	void builtInToolsPartsKeepTheirSetting() {
		this.messages.set(1, reply(Reply.parts(text("{'toolCall':{'id':'s'},'thoughtSignature':'c2ln'}"),
				text("{'toolResponse':{'id':'s'}}"), text("{'text':'Found'}"))));
		assertThat(sendOften(this.messages)).contains("\"includeServerSideToolInvocations\":true");
	}

	@Test
	void editDuringARequestIsSentByTheNext() {
		Message answer = this.messages.get(5);
		AtomicBoolean armed = new AtomicBoolean();
		// Reading this question edits an earlier answer.
		this.messages.set(12, new UserMessage("Edit") {
			@Override
			public String getText() {
				if (armed.get()) {
					answer.getMetadata().compute(TURN, (key, turn) -> turn.toString().replace("c2ln", "bmV3"));
				}
				return super.getText();
			}
		});
		pieces(this.messages);
		armed.set(true);
		pieces(this.messages);
		armed.set(false);
		assertThat(pieces(this.messages)).map(String::new).anyMatch((piece) -> piece.contains("bmV3"));
	}

	@Test
	void unchangedTurnsAreNotWrittenAgain() {
		byte[] first = pieces(this.messages).get(3);
		assertThat(new String(first, StandardCharsets.UTF_8)).contains("Answer 0");
		assertThat(pieces(this.messages).get(3)).isSameAs(first);
	}

	@Test
	void idleCacheReleasesWhatItWroteForAnEndedConversation() {
		List<WeakReference<byte[]>> written = pieces(copies()).stream()
			.filter((piece) -> new String(piece, StandardCharsets.UTF_8).matches(".*(Answer|Oslo).*"))
			.map(WeakReference::new)
			.toList();
		assertThat(written).hasSize(38 + 19);
		awaitCollection(written);
	}

	@Test
	void idleModelReleasesTheTextOfAnEndedConversation() {
		awaitCollection(sendAndForget());
	}

	private List<WeakReference<String>> sendAndForget() {
		List<Message> history = copies();
		sendOften(history);
		return Stream
			.of(history.get(0).getText(), history.get(1).getText(), (String) history.get(1).getMetadata().get(TURN),
					((AssistantMessage) history.get(3)).getToolCalls().get(0).arguments(),
					((ToolResponseMessage) history.get(4)).getResponses().get(0).responseData())
			.map(WeakReference::new)
			.toList();
	}

	private static void awaitCollection(List<? extends WeakReference<?>> references) {
		Awaitility.await().atMost(Delivery.PATIENCE).until(() -> {
			System.gc();
			return references.stream().allMatch((reference) -> reference.refersTo(null));
		});
	}

	@Test
	void droppedTurnsAreReleased() {
		List<Message> history = copies();
		sendOften(history);
		awaitCollection(List.of(new WeakReference<>(history.get(5).getMetadata().remove(TURN))));
		assertThat(send(history)).isEqualTo(sendAsNew(history));
	}

	private List<byte[]> pieces(List<Message> history) {
		GeminiCapabilities flags = GeminiCapabilities.of(GEMINI_3, GeminiBackend.DEVELOPER_API, List.of());
		Toolset tools = new Toolset(List.of(), new ToolDeclarations(new GeminiSchemaPostProcessor()));
		return History.of(history, new HistoryRules(flags, false, false, false), tools, this.cache).contents(List.of());
	}

	private AssistantMessage reply(Reply reply) {
		this.gemini.enqueue(reply);
		GoogleGenAiChatOptions options = GoogleGenAiChatOptions.builder()
			.model(GEMINI_3)
			.toolCallbacks(this.weather)
			.build();
		return this.model.call(new Prompt("Go", options)).getResult().getOutput();
	}

	private List<Message> copies() {
		return new ArrayList<>(this.messages.stream().map(JsonMemory::storedAndRead).toList());
	}

	private String send(List<Message> history) {
		this.model.call(new Prompt(history));
		return this.gemini.lastRequest().rawBody();
	}

	// The later requests take what the first has written from the cache.
	private String sendOften(List<Message> history) {
		String first = send(history);
		assertThat(List.of(send(history), send(history))).containsOnly(first);
		return first;
	}

	// Nothing is known of a turn in another string.
	private String sendAsNew(List<Message> history) {
		history.forEach((message) -> message.getMetadata()
			.computeIfPresent(TURN, (key, turn) -> new StringBuilder(turn.toString()).toString()));
		return send(history);
	}

	private static Arguments change(String name, Predicate<Message> target, BiConsumer<List<Message>, Integer> change) {
		return Arguments.argumentSet(name, target, change);
	}

	private static Arguments replace(String name, Predicate<Message> target, UnaryOperator<Message> change) {
		return change(name, target, (history, at) -> history.set(at, change.apply(history.get(at))));
	}

	private static Message withArguments(Message call, String arguments) {
		String id = ((AssistantMessage) call).getToolCalls().get(0).id();
		return AssistantMessage.builder()
			.content("")
			.toolCalls(List.of(new ToolCall(id, "function", "weather", arguments)))
			.properties(call.getMetadata())
			.build();
	}

	private static ToolResponseMessage results(String id, String text, boolean error) {
		return ToolResult.toMessage(List.of(new ToolResult(id, "weather", text, error, List.of())), Map.of());
	}

	private static String idOf(Message result) {
		return ((ToolResponseMessage) result).getResponses().get(0).id();
	}

	private static Media image(byte[] bytes) {
		return Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(bytes).build();
	}

}
