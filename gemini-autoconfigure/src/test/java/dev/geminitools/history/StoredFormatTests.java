package dev.geminitools.history;

import java.util.List;
import java.util.Map;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Metadata as chat memories hold it. Later releases must read these very strings.
 */
@ExtendWith(OutputCaptureExtension.class)
class StoredFormatTests extends AbstractGeminiTests {

	private static final String REJECTED = "{'functionCall':{'name':'weather','args':{}},'thoughtSignature':'YmFk'}";

	private static final String CORRECTIONS = "{'parts':[" + REJECTED
			+ "],'role':'model'},{'parts':[{'functionResponse':{'name':'weather','response':{'error':'city is missing'}}}],'role':'user'}";

	private static final String PARTS = """
			{'text':'Hmm','thought':true},{'functionCall':{'id':'c1','name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'c2ln'},\
			{'functionCall':{'id':'c2','name':'final_answer','args':{}}}""";

	private static final String TURN = text("{'version':1,'origin':'DEVELOPER_API/gemini-3.5-flash','corrections':["
			+ CORRECTIONS + "],'parts':[" + PARTS
			+ "],'text':'Wait','calls':[{'id':'c1','name':'weather','arguments':'{}'},{'response':{'error':'Too early'}}]}");

	private static final String FINDINGS = text(
			"""
					{'version':1,'thoughts':'Hmm','sources':[{'kind':'web','title':'Yr','uri':'https://yr.example','text':''}],\
					'spans':[{'start':0,'end':4,'text':'Cold','sources':[{'kind':'web','title':'Yr','uri':'https://yr.example','text':''}]}],\
					'queries':['oslo'],'searchEntryPoint':'<b>','urls':[{'url':'https://a.example','status':'OK'}],\
					'codeRuns':[{'language':'PYTHON','code':'1','outcome':'OUTCOME_OK','output':'1'}]}""");

	private void sendWith(String turn) {
		this.gemini.enqueue(Reply.text("ok"));
		chat(model()).prompt()
			.tools(this.weather)
			.messages(new UserMessage("Go"),
					AssistantMessage.builder()
						.content("Wait")
						.properties(Map.of("geminiTurn", turn))
						.toolCalls(List.of(new AssistantMessage.ToolCall("c1", "function", "weather", "{}")))
						.build(),
					ToolResponseMessage.builder()
						.responses(List.of(new ToolResponseMessage.ToolResponse("c1", "weather", "4")))
						.build())
			.call()
			.content();
	}

	@Test
	void turnOfVersion1IsReplayedWhole() {
		sendWith(TURN);
		assertThat(sent("/contents")).isEqualTo(json("[{'parts':[{'text':'Go'}],'role':'user'}," + CORRECTIONS
				+ ",{'parts':[" + PARTS + "],'role':'model'},"
				+ "{'parts':[{'functionResponse':{'id':'c1','name':'weather','response':{'result':4}}},{'functionResponse':{'id':'c2','name':'final_answer','response':{'error':'Too early'}}}],'role':'user'}]"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{\"version\":3,\"parts\":[]}", "{\"version\":2}", "{\"version\":1,\"parts\":[",
			"{\"version\":1,\"parts\":[1]}" })
	void unreadableTurnFallsBackToTheMessageAndSaysSo(String turn, CapturedOutput output) {
		sendWith(turn);
		assertThat(sent("/contents/1/parts/0/text").asString()).isEqualTo("Wait");
		assertThat(sent("/contents/1/parts/1/functionCall/name").asString()).isEqualTo("weather");
		assertThat(output).contains("damaged or of a newer version");
	}

	@Test
	void findingsOfVersion1AreReadWhole() {
		GeminiResponse response = GeminiResponse.from(new ChatResponse(List.of(new Generation(
				AssistantMessage.builder().content("Cold").properties(Map.of("geminiFindings", FINDINGS)).build()))));
		GeminiResponse.Source source = new GeminiResponse.Source("web", "Yr", "https://yr.example", "");
		assertThat(response.thoughts()).isEqualTo("Hmm");
		assertThat(response.sources()).containsExactly(source);
		assertThat(response.spans()).containsExactly(new GeminiResponse.Span(0, 4, "Cold", List.of(source)));
		assertThat(response.queries()).containsExactly("oslo");
		assertThat(response.searchEntryPoint()).isEqualTo("<b>");
		assertThat(response.urls()).containsExactly(new GeminiResponse.UrlStatus("https://a.example", "OK"));
		assertThat(response.codeRuns()).containsExactly(new GeminiResponse.CodeRun("PYTHON", "1", "OUTCOME_OK", "1"));
	}

	@Test
	void findingsOfVersion2AreReadWhole() {
		String findings = FINDINGS.replace("\"version\":1",
				text("""
						'version':2,'wholeLoop':true,'citations':[{'start':0,'end':4,'text':'Cold','uri':'u','title':'t','license':'l'}],\
						'safetyRatings':[{'category':'c','probability':'p','severity':'s','blocked':true}]"""));
		GeminiResponse response = LoopFindingsTests.findingsOf(
				AssistantMessage.builder().content("Cold").properties(Map.of("geminiFindings", findings)).build());
		assertThat(response.thoughts()).isEqualTo("Hmm");
		assertThat(response.citations()).containsExactly(new GeminiResponse.Citation(0, 4, "Cold", "u", "t", "l"));
		assertThat(response.safetyRatings()).containsExactly(new GeminiResponse.SafetyRating("c", "p", "s", true));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{'version':4}", "{'version':3}", "{'version':2,'wholeLoop':true}", "[1]", "{" })
	void unreadableFindingsAreLeftOutWithAWarning(String findings, CapturedOutput output) {
		assertThat(LoopFindingsTests.findingsOf(
				AssistantMessage.builder().content("Cold").properties(Map.of("geminiFindings", text(findings))).build())
			.thoughts()).isEmpty();
		assertThat(output).contains("'geminiFindings' metadata is damaged or of a newer version");
	}

	@Test
	void toolResultsOfVersion1AreReadWhole() {
		sendResultWith(
				"""
						{'version':1,'results':[{'id':'c1','name':'weather','error':true,'media':[{'mimeType':'image/png','data':'AQID'},\
						{'mimeType':'video/mp4','uri':'https://videos.example/a'}]}]}""");
		assertThat(sent("/contents/2/parts/0/functionResponse")).isEqualTo(json(
				"{'name':'weather','response':{'error':'4'},'parts':[{'inlineData':{'mimeType':'image/png','data':'AQID'}}]}"));
		assertThat(sent("/contents/3/parts/1/fileData/fileUri").asString()).isEqualTo("https://videos.example/a");
	}

	@ParameterizedTest
	@ValueSource(strings = { "{'version':2,'results':[]}", "{'version':1}", "{",
			"{'version':1,'results':[{'id':'c1','name':'weather','media':[{'mimeType':'image/png','data':'?'}]}]}" })
	void unreadableToolResultsLeaveTheTextWithAWarning(String stored, CapturedOutput output) {
		sendResultWith(stored);
		assertThat(sent("/contents/2/parts/0/functionResponse"))
			.isEqualTo(json("{'name':'weather','response':{'result':4}}"));
		assertThat(output).contains("'geminiToolResults' metadata is damaged or of a newer version");
	}

	private void sendResultWith(String stored) {
		this.gemini.enqueue(Reply.text("ok"));
		chat(model()).prompt()
			.messages(ToolResponseMessage.builder()
				.responses(List.of(new ToolResponseMessage.ToolResponse("c1", "weather", "4")))
				.metadata(Map.of("geminiToolResults", text(stored)))
				.build())
			.call()
			.content();
	}

	// The commit that names the folder wrote each file. The loop files are from Spring AI
	// 2.0.
	static JsonNode released(String name) {
		return Json.MAPPER.readTree(StoredFormatTests.class.getResourceAsStream("/stored/" + name + ".json"));
	}

	static List<Message> messagesOf(JsonNode file) {
		return file.get("messages").valueStream().map(JsonMemory::read).toList();
	}

	@ParameterizedTest
	@ValueSource(strings = { "27217fd/spring-ai-2.0", "c89723e/spring-ai-2.0", "c89723e/spring-ai-2.1" })
	void releasedImagesMendedCallsAndTypedAnswersOpenWhole(String name) {
		for (String delivery : List.of("-call", "-stream")) {
			JsonNode file = released(name + delivery);
			List<Message> messages = messagesOf(file);
			this.gemini.enqueue(Reply.text("Bye"));
			chat(model()).prompt().messages(messages).user("Thanks").tools(this.weather).call().content();
			assertThat(sent("/contents")).isEqualTo(file.get("contentsOfTheNextRequest"));
			assertThat(LoopFindingsTests.findingsOf(messages.get(1)).thoughts()).isEqualTo("First. ");
			assertThat(LoopFindingsTests.findingsOf(messages.get(3)).thoughts()).endsWith("Wrong. Second. ");
			GeminiResponse answer = LoopFindingsTests.findingsOf(messages.get(5));
			assertThat(answer.thoughts()).isEqualTo("First. Wrong. Second. Third.");
			assertThat(answer.spans()).map(GeminiResponse.Span::text).containsExactly("Cold.");
		}
	}

	@ParameterizedTest
	@EnumSource
	void turnIsStoredAsVersion2(Delivery delivery) {
		this.gemini.enqueue(Reply.parts(text("{'text':'Hmm','thought':true}"), text("{'text':'Wait'}"),
				text("{'functionCall':{'id':'c1','name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'c2ln'}")),
				Reply.text("Cold."));
		JsonMemory memory = new JsonMemory();
		delivery.content(ask().tools(this.weather)
			.advisors(MessageChatMemoryAdvisor.builder(memory).order(0).build())
			.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1")));
		assertThat(memory.get("1").get(1).getMetadata()).containsEntry("geminiTurn",
				text("""
						{'version':2,'origin':'DEVELOPER_API/gemini-3.5-flash','thoughtsCheck':7145,'textLength':4,'textCheck':1468,\
						'parts':[{'text':3,'thought':true},{'text':4},\
						{'functionCall':{'id':'c1','name':'weather','heldArgs':'=/0'},'thoughtSignature':'c2ln'}],\
						'calls':[{'id':'c1','name':'weather','check':49983}]}"""));
	}

	@ParameterizedTest
	@ValueSource(strings = { "loop-call", "loop-stream" })
	void releasedConversationOpensWhole(String name) {
		JsonNode file = released("27217fd/" + name);
		List<Message> messages = messagesOf(file);
		this.gemini.enqueue(Reply.text("Bye"));
		chat(model()).prompt().messages(messages).user("Thanks").tools(this.weather).call().content();
		assertThat(sent("/contents")).isEqualTo(file.get("contentsOfTheNextRequest"));
		assertThat(LoopFindingsTests.findingsOf(messages.get(3)).thoughts()).isEqualTo("First. Wrong. Second. ");
		GeminiResponse answer = LoopFindingsTests.findingsOf(messages.get(5));
		assertThat(answer.thoughts()).isEqualTo("First. Wrong. Second. Third.");
		assertThat(answer.spans()).containsExactly(new GeminiResponse.Span(0, 5, "Cold.",
				List.of(new GeminiResponse.Source("web", "Yr", "https://yr.example", ""))));
		assertThat(answer.queries()).containsExactly("oslo");
		assertThat(answer.codeRuns()).hasSize(1);
	}

	@ParameterizedTest
	@EnumSource
	void loopThatTheReleaseBeganGoesOnWithoutLossOrRepeat(Delivery delivery) {
		List<Message> begun = released("27217fd/loop-call").get("messages")
			.valueStream()
			.limit(5)
			.map(JsonMemory::read)
			.toList();
		this.gemini.enqueue(Reply.thought("Again. ").andCall("weather", "{\"city\":\"Oslo\"}"),
				Reply.thought("Done.").andText("Cold."));
		GeminiResponse response = GeminiResponse
			.from(delivery.lastResponse(chat(model()).prompt().messages(begun).tools(this.weather)));
		assertThat(response.thoughts()).isEqualTo("First. Wrong. Second. Again. Done.");
		assertThat(response.queries()).containsExactly("oslo");
		assertThat(response.codeRuns()).hasSize(1);
	}

}
