package dev.geminitools.chat;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;

import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * A dropped stream resumes only where nothing that it has shown would be repeated.
 */
class CheckpointTests extends AbstractGeminiTests {

	private ChatClient.ChatClientRequestSpec ask4() {
		return ask(model("gemini-4-argon"));
	}

	@Test
	void dropAtACheckpointResumes() {
		this.gemini.enqueue(Reply.text("a").withCheckpoint("one").andText("b").withCheckpoint("two").thenDisconnect(),
				Reply.text("c"));
		assertThat(Delivery.STREAM.content(ask4())).isEqualTo("abc");
		assertThat(this.gemini.lastRequest().continuation()).isEqualTo("two");
	}

	@Test
	void streamThatEndsQuietlyAtACheckpointResumes() {
		this.gemini.enqueue(Reply.text("a").withCheckpoint("one").withoutFinishReason(), Reply.text("b"));
		assertThat(Delivery.STREAM.content(ask4())).isEqualTo("ab");
	}

	@Test
	void checkpointOfAStreamThatFinishesIsNotUsed() {
		this.gemini.enqueue(Reply.text("a").withCheckpoint("one").andText("b"));
		assertThat(Delivery.STREAM.content(ask4())).isEqualTo("ab");
	}

	@Test
	void dropAfterTextPastTheCheckpointFails() {
		this.gemini.enqueue(Reply.text("a").withCheckpoint("one").andText("b").thenDisconnect());
		assertThatExceptionOfType(GeminiConnectionException.class).isThrownBy(() -> Delivery.STREAM.content(ask4()));
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@Test
	void callPastTheCheckpointIsDiscardedAndRunsOnce() {
		this.gemini.enqueue(
				Reply.text("Look. ").withCheckpoint("one").andCall("weather", "{\"city\":\"Rome\"}").thenDisconnect(),
				CALL_WEATHER, Reply.text("Cold."));
		assertThat(Delivery.STREAM.content(ask4().tools(this.weather))).isEqualTo("Look. Cold.");
		assertThat(this.weather.inputs()).containsExactly("{\"city\":\"Oslo\"}");
	}

	@Test
	void textThatWasHeldPastTheCheckpointIsDiscarded() {
		this.gemini.enqueue(Reply.text("p").withCheckpoint("one").andText("ri").thenDisconnect(), Reply.text("asta"));
		assertThat(Delivery.STREAM.content(ask4().tools(this.weather))).isEqualTo("pasta");
	}

	@Test
	void sourcesThatArriveOverSeveralChunksKeepTheirHop() {
		this.gemini.enqueue(Reply.text("A.").withSource("A", "https://a.example").withContinuation("a"), Reply.chunks(
				grounded("B", 0), grounded("C", 1),
				text("""
						{'candidates':[{'groundingMetadata':{},'finishReason':'CONTINUATION','continuationToken':'Yg=='}]}""")),
				Reply.text("D.").withSource("D", "https://d.example"));
		assertThat(GeminiResponse.from(Delivery.STREAM.lastResponse(ask4())).spans())
			.extracting((span) -> span.text() + span.sources().get(0).title())
			.containsExactly("A.A", "B.B", "C.C", "D.D");
	}

	private static String grounded(String name, int source) {
		return text("""
				{'candidates':[{'content':{'role':'model','parts':[{'text':'%1$s.'}]},'groundingMetadata':{
				'groundingChunks':[{'web':{'title':'%1$s'}}],
				'groundingSupports':[{'segment':{'text':'%1$s.'},'groundingChunkIndices':[%2$d]}]}}]}""")
			.formatted(name, source)
			.replace("\n", "");
	}

}
