package dev.geminitools.test;

import java.util.Base64;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(MockGeminiExtension.class)
class ContinuationTests {

	private static final String TOKEN = "/candidates/0/continuationToken";

	private static final String FINISH_REASON = "/candidates/0/finishReason";

	@Test
	void sameRequestWithTheTokenGetsTheNextHop(MockGeminiServer gemini) {
		gemini.enqueue(Reply.text("One, t").withContinuation("first"), Reply.text("wo"));
		JsonNode hop = Http.json(gemini, Http.CALL, Http.HELLO);
		assertThat(hop.at(FINISH_REASON).asString()).isEqualTo("CONTINUATION");
		assertThat(gemini.lastRequest().continuation()).isNull();
		String urlSafe = Base64.getUrlEncoder().encodeToString(Base64.getDecoder().decode(hop.at(TOKEN).asString()));
		assertThat(Http.json(gemini, Http.CALL, resuming(urlSafe, "")).at(FINISH_REASON).asString()).isEqualTo("STOP");
		assertThat(gemini.lastRequest().continuation()).isEqualTo("first");
		gemini.verify();
	}

	@Test
	void tokenIsRefusedWithAnotherRequestOrWhenAltered(MockGeminiServer gemini) {
		gemini.enqueue(Reply.text("One, t").withContinuation("first"));
		String token = Http.json(gemini, Http.CALL, Http.HELLO).at(TOKEN).asString();
		String withOutput = resuming(token, "").replace("}]}]", "}]},{'role':'model','parts':[{'text':'One, t'}]}]");
		assertThat(Requests.of("gemini-4-argon", withOutput).rejection()).contains("belongs to another request");
		assertThat(Requests.of("gemini-4-neon", resuming(token, "")).rejection())
			.contains("belongs to another request");
		assertThat(Requests.of("gemini-4-argon", resuming(token.substring(0, token.length() - 4), "")).rejection())
			.contains("Invalid continuation token");
		assertThat(Requests.withFields("gemini-4-argon", "'generationConfig':{'continuationToken':'AA=='}").rejection())
			.contains("Unknown name");
	}

	@Test
	void answerThatReachedItsLimitResumesOnlyWithAHigherOne(MockGeminiServer gemini) {
		gemini.enqueue(Reply.text("One, t").withFinishReason("MAX_TOKENS").withContinuation("first"));
		String limit = ",'generationConfig':{'maxOutputTokens':%d}";
		JsonNode hop = Http.json(gemini, Http.CALL, "{'contents':[" + Requests.HELLO + "]" + limit.formatted(5) + "}");
		assertThat(hop.at(FINISH_REASON).asString()).isEqualTo("MAX_TOKENS");
		String token = hop.at(TOKEN).asString();
		assertThat(Requests.of("gemini-4-argon", resuming(token, limit.formatted(5))).rejection())
			.contains("has already used output tokens");
		assertThat(Requests.of("gemini-4-argon", resuming(token, limit.formatted(6))).rejection()).isNull();
	}

	@Test
	void checkpointIsOnItsChunkAndNotInACall(MockGeminiServer gemini) {
		Reply reply = Reply.text("One").withCheckpoint("here").andText("Two");
		gemini.enqueue(reply, reply);
		List<JsonNode> chunks = Http.events(gemini, Http.HELLO);
		assertThat(chunks).extracting((chunk) -> chunk.at(TOKEN).isString()).containsExactly(true, false, false);
		assertThat(chunks.get(0).at(FINISH_REASON).isMissingNode()).isTrue();
		RecordedRequest resumed = Requests.of("gemini-4-argon", resuming(chunks.get(0).at(TOKEN).asString(), ""));
		assertThat(resumed.rejection()).isNull();
		assertThat(resumed.continuation()).isEqualTo("here");
		assertThat(Http.post(gemini, Http.CALL, Http.HELLO).body()).contains("OneTwo")
			.doesNotContain("continuationToken");
	}

	@Test
	void tokenFromElsewherePassesButNotOnVertexAisV1(MockGeminiServer gemini) {
		gemini.enqueue(Reply.text("Two"));
		assertThat(Http.post(gemini, Http.VERTEX_AI, resuming("b3RoZXI=", "")).statusCode()).isEqualTo(200);
		assertThat(gemini.lastRequest().continuation()).isEqualTo("b3RoZXI=");
		assertThat(Http.post(gemini, Http.VERTEX_AI.replace("v1beta1", "v1"), resuming("b3RoZXI=", "")).body())
			.contains("It needs v1beta1");
	}

	private static String resuming(String token, String moreFields) {
		return "{'continuationToken':'" + token + "','contents':[" + Requests.HELLO + "]" + moreFields + "}";
	}

}
