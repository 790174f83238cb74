package dev.geminitools.chat;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The fields of a reply that Spring AI drops.
 */
class ReplyFieldsTests extends AbstractGeminiTests {

	private static String reply(String token, double logProbability, String more) {
		return text("""
				{'candidates':[{'content':{'role':'model','parts':[{'text':'%s'}]},%s
				'logprobsResult':{'chosenCandidates':[{'token':'%1$s','logProbability':%s}],
				'topCandidates':[{'candidates':[{'token':'unlikely','logProbability':-9}]}]}}],'newField':{'%1$s':1}}
				""".formatted(token, more, logProbability));
	}

	@Test
	void callGivesTheReplyAsItCame() {
		String reply = reply("Yes", -0.25, "'finishReason':'STOP','avgLogprobs':-0.25,");
		this.gemini.enqueue(CALL_WEATHER, Reply.json(reply));
		ChatResponse response = ask().tools(this.weather)
			.advisors(GeminiAdvisorParams.config((config) -> config.responseLogprobs(true).logprobs(1)))
			.call()
			.chatResponse();
		GeminiResponse gemini = GeminiResponse.from(response);
		assertThat(sent("/generationConfig/responseLogprobs").asBoolean()).isTrue();
		assertThat(gemini.logProbabilities()).containsExactly(
				new GeminiResponse.Token("Yes", -0.25, List.of(new GeminiResponse.Token("unlikely", -9, List.of()))));
		assertThat(gemini.averageLogProbability()).hasValue(-0.25);
		((ObjectNode) gemini.rawReply().at("/candidates/0/content/parts/0")).removeAll();
		assertThat(gemini.rawReply()).isEqualTo(json(reply));
		assertThat(Json.MAPPER.writeValueAsString(
				List.of(response.getResult().getOutput().getMetadata(), response.getMetadata().entrySet())))
			.doesNotContain("unlikely", "newField");
	}

	@Test
	void streamsChunksAndHopsAreJoined() {
		this.gemini.enqueue(Reply.text("So, ").withContinuation("a"),
				Reply.chunks(reply("Y", -0.5, ""), reply("es", -1, "'finishReason':'STOP',")));
		GeminiResponse gemini = GeminiResponse.from(Delivery.STREAM.lastResponse(ask(model("gemini-4-neon"))));
		assertThat(gemini.logProbabilities()).extracting(GeminiResponse.Token::logProbability)
			.containsExactly(-0.5, -1.0);
		assertThat(gemini.averageLogProbability()).isEmpty();
		assertThat(gemini.rawReply().at("/candidates/0/content/parts").findValuesAsString("text"))
			.containsExactly("So, ", "", "Yes");
		assertThat(gemini.rawReply().get("newField")).isEqualTo(json("{'Y':1,'es':1}"));
	}

	@ParameterizedTest
	@EnumSource
	void pageAndPlaceIdOutlastTheirRoundAndTheResponse(Delivery delivery) {
		this.gemini.enqueue(CALL_WEATHER.withGrounding(
				text("""
						{'groundingChunks':[{'retrievedContext':{'title':'Manual','pageNumber':7}},
						{'retrievedContext':{'title':'Guide','ragChunk':{'pageSpan':{'firstPage':3}}}},{'maps':{'title':'Cafe','placeId':'places/a'}}]}""")),
				Reply.text("ok"));
		AssistantMessage stored = delivery.lastResponse(ask().tools(this.weather)).getResult().getOutput();
		GeminiResponse gemini = GeminiResponse.from(new ChatResponse(List.of(new Generation(stored))));
		assertThat(gemini.sources()).extracting((source) -> gemini.pageOf(source).orElse(0)).containsExactly(7, 3, 0);
		assertThat(gemini.sources()).extracting((source) -> gemini.placeIdOf(source).orElse(""))
			.containsExactly("", "", "places/a");
		assertThat(gemini.rawReply()).isEmpty();
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void retirementIsLoggedOnce(CapturedOutput output) {
		String reply = text(
				"{'candidates':[{'content':{'parts':[{'text':'ok'}]},'finishReason':'STOP'}],'modelStatus':{'modelStage':'STABLE'%s}}");
		ChatClient chat = chat(model());
		this.gemini.enqueue(Reply.json(reply.formatted("")));
		Delivery.CALL.content(chat.prompt("Go"));
		assertThat(output).doesNotContain("Gemini says that model");
		String retiring = reply.formatted(text(",'retirementTime':'2027-03-01T00:00:00Z'"));
		this.gemini.enqueue(Reply.chunks(retiring), Reply.json(retiring));
		Delivery.STREAM.content(chat.prompt("Go"));
		Delivery.CALL.content(chat.prompt("Go"));
		assertThat(output).containsOnlyOnce("model 'gemini-3.5-flash' retires at 2027-03-01");
	}

}
