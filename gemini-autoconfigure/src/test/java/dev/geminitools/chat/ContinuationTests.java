package dev.geminitools.chat;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.model.ChatResponse;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * A long answer comes in hops, and is one turn.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
class ContinuationTests extends AbstractGeminiTests {

	private final Delivery delivery;

	ContinuationTests(Delivery delivery) {
		this.delivery = delivery;
	}

	private GeminiChatModelBuilder gemini4() {
		return model("gemini-4-argon");
	}

	@Test
	void hopsAreTheSameRequestWithTheLatestTokenAndAreJoined() {
		this.gemini.enqueue(Reply.text("One, tw").withContinuation("a"), Reply.empty().withContinuation("b"),
				Reply.text("o, three"));
		assertThat(this.delivery.content(ask(gemini4()))).isEqualTo("One, two, three");
		assertThat(this.gemini.requests()).extracting(RecordedRequest::continuation).containsExactly(null, "a", "b");
		assertThat(((ObjectNode) sent("")).<ObjectNode>without("continuationToken")).isEqualTo(sent(0, ""));
	}

	@Test
	void usageIsSummed() {
		this.gemini.enqueue(Reply.text("a").withUsage(10, 100).withContinuation("a"), Reply.text("b").withUsage(20, 5));
		ChatResponse response = this.delivery.lastResponse(ask(gemini4()));
		assertThat(response.getMetadata().getUsage().getPromptTokens()).isEqualTo(30);
		assertThat(response.getMetadata().getUsage().getCompletionTokens()).isEqualTo(105);
		assertThat(response.getResult().getMetadata().getFinishReason()).isEqualTo("STOP");
	}

	@Test
	void typedAnswerIsCheckedOnceAsAWhole() {
		this.gemini.enqueue(Reply.text("{\"name\":\"Os").withContinuation("a"), Reply.text("lo\"}"));
		assertThat(this.delivery.entity(
				ask(gemini4().maxCorrections(0)).advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE)),
				City.class))
			.isEqualTo(new City("Oslo"));
	}

	@Test
	void callsOfAllHopsRunOnceAndGoBackAsOneTurn() {
		this.gemini.enqueue(CALL_WEATHER.withContinuation("a"), Reply.call("weather", "{\"city\":\"Rome\"}"),
				Reply.text("ok"));
		assertThat(this.delivery.content(ask(gemini4()).tools(this.weather))).isEqualTo("ok");
		assertThat(this.weather.inputs()).containsExactly("{\"city\":\"Oslo\"}", "{\"city\":\"Rome\"}");
		assertThat(sent("/contents")).hasSize(3);
		assertThat(sent("/contents/1").findValuesAsString("city")).containsExactly("Oslo", "Rome");
		assertThat(this.gemini.lastRequest().continuation()).isNull();
	}

	@Test
	void eachHopsSupportsPointAtItsOwnSources() {
		this.gemini.enqueue(Reply.text("Oslo. ").withSource("A", "https://a.example").withContinuation("a"),
				Reply.text("Rome.").withSource("B", "https://b.example"));
		assertThat(GeminiResponse.from(this.delivery.lastResponse(ask(gemini4()))).spans())
			.extracting((span) -> span.start() + span.text() + span.sources().get(0).title())
			.containsExactly("0Oslo. A", "6Rome.B");
	}

	@Test
	void offsetsOfALaterHopCountFromItsOwnText() {
		this.gemini.enqueue(Reply.text("Snø. Yes. ").withContinuation("a"), Reply.text("Yes. Rome.")
			.withCitation("https://b.example", 5, 10)
			.withGrounding(text("""
					{'groundingChunks':[{'web':{'title':'B'}}],
					'groundingSupports':[{'segment':{'endIndex':4,'text':'Yes.'},'groundingChunkIndices':[0]}]}""")));
		GeminiResponse response = GeminiResponse.from(this.delivery.lastResponse(ask(gemini4())));
		assertThat(response.citations()).extracting((citation) -> citation.start() + citation.text())
			.containsExactly("15Rome.");
		assertThat(response.spans()).extracting((span) -> span.start() + span.text()).containsExactly("10Yes.");
	}

	@Test
	void hopsAreReplayedWholeFromAMemory() {
		this.gemini.enqueue(Reply.thought("Hm").andText("One, tw").withContinuation("a"), Reply.text("o"),
				Reply.text("Three"));
		ChatClient chat = ChatClient.builder(gemini4().build())
			.defaultAdvisors(MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build()).build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.build();
		assertThat(this.delivery.content(chat.prompt("Count"))).isEqualTo("One, two");
		this.delivery.content(chat.prompt("More"));
		assertThat(sent("/contents")).hasSize(3);
		assertThat(String.join("", sent("/contents/1").findValuesAsString("text"))).isEqualTo("HmOne, two");
	}

	@Test
	void hopsAreBounded() {
		this.gemini.respondWith((request) -> Reply.text("x").withContinuation("t" + this.gemini.requests().size()));
		assertThatExceptionOfType(GeminiFinishException.class).isThrownBy(() -> this.delivery.content(ask(gemini4())))
			.withMessageContaining("after 32 requests")
			.satisfies((ex) -> assertThat(ex.getPartialText()).isEqualTo("x".repeat(32)));
		assertThat(this.gemini.requests()).hasSize(32);
	}

	@Test
	void sizeLimitsHoldForAllHopsTogether() {
		String hop = "x".repeat(5_000_000);
		this.gemini.respondWith((request) -> Reply.text(hop).withContinuation("more"));
		assertThatExceptionOfType(GeminiReplyException.class).isThrownBy(() -> this.delivery.content(ask(gemini4())))
			.withMessageContaining("larger than the limit");
		assertThat(this.gemini.requests().size()).isBetween(2, 27);
	}

	@Test
	void tokenLimitIsNotContinued() {
		this.gemini.enqueue(Reply.text("Cut").withContinuation("a").withFinishReason("MAX_TOKENS"));
		assertThat(this.delivery.content(ask(gemini4()))).isEqualTo("Cut");
	}

	@Test
	void continuationWithoutATokenFails() {
		this.gemini.enqueue(Reply.text("Cut").withFinishReason("CONTINUATION"));
		assertThatExceptionOfType(GeminiFinishException.class).isThrownBy(() -> this.delivery.content(ask(gemini4())))
			.withMessageContaining("cannot be continued");
	}

	@Test
	void failedHopIsRetriedOnItsOwnModel() {
		this.gemini.enqueue(Reply.text("a").withContinuation("a"), Reply.error(503, "Busy"), Reply.error(503, "Busy"),
				Reply.text("b"));
		assertThat(this.delivery.content(ask(gemini4().fallbackModels(List.of(GEMINI_3))))).isEqualTo("ab");
		assertThat(this.gemini.requests()).extracting(RecordedRequest::continuation)
			.containsExactly(null, "a", "a", "a");
	}

	@Test
	void plainClientContinuesOnlyThroughUs() {
		this.gemini.enqueue(Reply.text("a").withContinuation("a"), Reply.text("b"));
		assertThat(this.delivery.content(ask(model(developerApi(this.gemini).build(), "gemini-4-argon"))))
			.isEqualTo("ab");
		assertThat(this.gemini.requests()).extracting(RecordedRequest::continuation).containsExactly(null, "a");
	}

	record City(String name) {
	}

}
