package dev.geminitools.history;

import java.util.List;
import java.util.Map;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Metadata of version 1, as chat memories hold it. Later releases must read these very
 * strings.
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
	@ValueSource(strings = { "{\"version\":2}", "{\"version\":1,\"parts\":[", "{\"version\":1,\"parts\":[1]}" })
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

}
