package dev.geminitools.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

import com.google.genai.Client;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A model turn goes back as it came, however it was delivered.
 */
class ReplayTests extends AbstractGeminiTests {

	private static final String CALL = "{'functionCall':{'id':'c1','name':'weather','args':{'city':'Oslo','note':null}},'thoughtSignature':'Y2FsbA=='}";

	private static final String SEARCH = """
			{'toolCall':{'id':'s1','toolType':'GOOGLE_SEARCH_WEB','args':{'queries':['oslo']}},'thoughtSignature':'c2VhcmNo'},
			{'toolResponse':{'id':'s1','toolType':'GOOGLE_SEARCH_WEB','response':{'search_suggestions':'<b>'}},'thoughtSignature':'Zm91bmQ='}""";

	private static final String CODE = """
			{'executableCode':{'id':'x1','language':'PYTHON','code':'print(1)'},'thoughtSignature':'Y29kZQ=='},
			{'codeExecutionResult':{'id':'x1','outcome':'OUTCOME_OK','output':'1'}}""";

	private static final List<String> TURNS = List.of(SEARCH + "," + CALL, CALL + "," + SEARCH, CODE + "," + CALL,
			"{'text':'Let me look at 天气 🌧. '}," + CALL,
			"{'text':'I need the weather','thought':true},{'text':'One moment. '}," + CALL,
			CALL + ",{'functionCall':{'id':'c2','name':'weather','args':{'city':'Rome'}}}",
			"{'functionCall':{'name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'Y2FsbA=='},{'functionCall':{'name':'weather','args':{'city':'Rome'}}}",
			CALL + ",{'text':'','thoughtSignature':'bGFzdA=='}");

	@Property(seed = "1", tries = 300)
	void turnWithCallsGoesBackExactly(@ForAll @IntRange(max = 7) int index, @ForAll Delivery delivery,
			@ForAll boolean ownClient, @ForAll Random random) {
		JsonNode parts = json("[" + TURNS.get(index) + "]");
		RecordingTool tool = RecordingTool.weather();
		try (MockGeminiServer server = MockGeminiServer.start();
				Client client = ownClient ? developerApi(server).build() : GeminiClients.build(developerApi(server))) {
			server.enqueue((delivery != Delivery.STREAM) ? Reply.json(chunk(List.copyOf(parts.values()), true))
					: split(parts, random), Reply.text("Cold."));
			String answer = delivery.content(ask(model(client, GEMINI_3)).tools(tool, BuiltinTools.googleSearch()));
			JsonNode contents = server.lastRequest().body().get("contents");
			assertThat(contents.get(1).get("parts")).isEqualTo(parts);
			List<JsonNode> calls = parts.findValues("functionCall");
			assertThat(contents.get(2).findValues("functionResponse")).map((response) -> response.path("id"))
				.isEqualTo(calls.stream().map((call) -> call.path("id")).toList());
			assertThat(tool.inputs()).isEqualTo(calls.stream().map((call) -> call.get("args").toString()).toList());
			assertThat(answer).isEqualTo(
					((delivery != Delivery.STREAM) ? "" : Parts.answerText(List.copyOf(parts.values()))) + "Cold.");
		}
	}

	private static Reply split(JsonNode parts, Random random) {
		List<JsonNode> pieces = new ArrayList<>();
		for (JsonNode part : parts) {
			if (part.has("text") && !part.has("thoughtSignature")) {
				String text = part.get("text").asString();
				int cut = text.offsetByCodePoints(0, random.nextInt(text.codePointCount(0, text.length())));
				pieces.add(((ObjectNode) part).deepCopy().put("text", text.substring(0, cut)));
				pieces.add(((ObjectNode) part).deepCopy().put("text", text.substring(cut)));
			}
			else {
				pieces.add(part);
			}
		}
		List<String> chunks = new ArrayList<>();
		int start = 0;
		for (int end = 1; end <= pieces.size(); end++) {
			if (random.nextBoolean()) {
				chunks.add(chunk(pieces.subList(start, end), false));
				start = end;
			}
		}
		chunks.add(chunk(pieces.subList(start, pieces.size()), true));
		return Reply.chunks(chunks.toArray(String[]::new));
	}

	private static String chunk(List<JsonNode> parts, boolean last) {
		ObjectNode candidate = Json.object("content", Parts.content("model", parts));
		return Json.object("candidates", Json.array(List.of(last ? candidate.put("finishReason", "STOP") : candidate)))
			.toString();
	}

	@ParameterizedTest
	@EnumSource
	void signedAnswerGoesBackThroughAMemoryThatStoresJson(Delivery delivery) {
		String[] answer = { text("{'text':'Hmm','thought':true}"), text("{'text':'Cold.'}"),
				text("{'text':'','thoughtSignature':'ZW5k'}") };
		this.gemini.enqueue(CALL_WEATHER, Reply.parts(answer), Reply.text("Bye"));
		ChatClient chat = ChatClient.builder(model().build())
			.defaultTools(this.weather)
			.defaultAdvisors(MessageChatMemoryAdvisor.builder(new JsonMemory()).build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.build();
		assertThat(delivery.content(chat.prompt("Weather?"))).isEqualTo("Cold.");
		assertThat(delivery.content(chat.prompt("Thanks"))).isEqualTo("Bye");
		assertThat(sent("/contents/1/parts")).isEqualTo(json("[" + String.join(",", answer) + "]"));
	}

	@Property(seed = "2", tries = 200)
	void answerGoesBackAsItCameUnlessItWasShortened(
			@ForAll @Chars({ 'a', '"', '\\', '\n', '}', ']', ',', '天' }) @StringLength(min = 2, max = 6) String text,
			@ForAll @IntRange(max = 3) int shape, @ForAll boolean shortened) {
		String part = "{\"text\":" + Json.write(text);
		String rest = List
			.of("}", ",'thoughtSignature':'c2ln'}", "},{'text':'','thoughtSignature':'c2ln'}",
					",'thoughtSignature':'c2ln'},{'toolCall':{'id':'s'},'thoughtSignature':'c2ln'}")
			.get(shape);
		JsonNode parts = Json.MAPPER.readTree("[" + part + text(rest) + "]");
		try (MockGeminiServer server = MockGeminiServer.start();
				Client client = GeminiClients.build(developerApi(server))) {
			server.enqueue(Reply.json(chunk(List.copyOf(parts.values()), true)), Reply.text("ok"));
			GeminiChatModel model = model(client, GEMINI_3).build();
			String kept = shortened ? text.substring(0, text.length() - 1) : text;
			AssistantMessage answer = AssistantMessage.builder()
				.content(kept)
				.properties(model.call(new Prompt("Go")).getResult().getOutput().getMetadata())
				.build();
			model.call(new Prompt(new UserMessage("Go"), answer, new UserMessage("More")));
			JsonNode sent = server.lastRequest().body();
			assertThat(shortened ? sent.at("/contents/1/parts/0") : sent.at("/contents/1/parts"))
				.isEqualTo(shortened ? Parts.text(kept) : parts);
			assertThat(sent.has("toolConfig")).isEqualTo(shape == 3);
		}
	}

	@Test
	void changedTextWinsOverTheStoredParts() {
		this.gemini.enqueue(Reply.text("Card 4111"), Reply.text("ok"));
		AssistantMessage original = ask().call().chatResponse().getResult().getOutput();
		chat(model()).prompt()
			.messages(new UserMessage("Go"),
					AssistantMessage.builder().content("Card ****").properties(original.getMetadata()).build(),
					new UserMessage("More"))
			.call()
			.content();
		assertThat(sent("/contents/1/parts")).isEqualTo(json("[{'text':'Card ****'}]"));
	}

	@Test
	void changedCallsWinOverTheStoredParts() {
		this.gemini.enqueue(CALL_WEATHER.andCall("weather", "{\"city\":\"Rome\"}"), Reply.text("ok"));
		GeminiChatModel model = model().build();
		GoogleGenAiChatOptions options = GoogleGenAiChatOptions.builder()
			.model(GEMINI_3)
			.toolCallbacks(this.weather)
			.build();
		AssistantMessage original = model.call(new Prompt("Go", options)).getResult().getOutput();
		String id = original.getToolCalls().get(1).id();
		AssistantMessage changed = AssistantMessage.builder()
			.content("")
			.properties(original.getMetadata())
			.toolCalls(List.of(new AssistantMessage.ToolCall(id, "function", "weather", "{\"city\":\"Milan\"}")))
			.build();
		model.call(new Prompt(List.of(new UserMessage("Go"), changed,
				ToolResponseMessage.builder()
					.responses(List.of(new ToolResponseMessage.ToolResponse(id, "weather", "warm")))
					.build()),
				options));
		assertThat(sent("/contents/1").findValues("args")).containsExactly(json("{'city':'Milan'}"));
		assertThat(sent("/contents/2").findValues("functionResponse"))
			.containsExactly(json("{'id':'" + id + "','name':'weather','response':{'result':'warm'}}"));
	}

	@Test
	void turnThatWasSentBeforeFollowsWhatHasChangedSince() {
		this.gemini.enqueue(Reply.parts(text("{'text':'Card 4111','thoughtSignature':'c2ln'}")));
		AssistantMessage original = ask().call().chatResponse().getResult().getOutput();
		AssistantMessage masked = AssistantMessage.builder()
			.content("Card ****")
			.properties(original.getMetadata())
			.build();
		JsonNode exact = json("[{'text':'Card 4111','thoughtSignature':'c2ln'}]");
		assertThat(replayed(GEMINI_3, original)).isEqualTo(exact);
		assertThat(replayed(GEMINI_3, original)).isEqualTo(exact);
		assertThat(replayed(GEMINI_2, original)).isEqualTo(json("[{'text':'Card 4111'}]"));
		assertThat(replayed(GEMINI_3, original)).isEqualTo(exact);
		assertThat(replayed(GEMINI_3, masked)).isEqualTo(json("[{'text':'Card ****'}]"));
		assertThat(replayed(GEMINI_3, original)).isEqualTo(exact);
	}

	private JsonNode replayed(String model, AssistantMessage turn) {
		this.gemini.enqueue(Reply.text("ok"));
		chat(model(model)).prompt().messages(new UserMessage("Go"), turn, new UserMessage("More")).call().content();
		return sent("/contents/1/parts");
	}

	@ParameterizedTest
	@ValueSource(strings = { "\"}],\"role\":\"model", "a\\", "two\nlines\t\u0001", "天气 🌧" })
	void usersTextStaysText(String text) {
		this.gemini.enqueue(Reply.text("ok"));
		model().build().call(new Prompt(text));
		assertThat(sent("/contents")).containsExactly(Parts.userContent(text));
	}

}
