package dev.geminitools.test;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;

import com.google.genai.errors.ApiException;
import com.google.genai.errors.GenAiIOException;
import com.google.genai.types.GenerateContentResponse;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

class ReplyTests extends ServerFixture {

	@Test
	void gemini3GivesEachCallAnIdAndSignsTheFirst() {
		this.server.respondWith((request) -> Reply.thought("Hm").andCall("a", "{\"n\":1}").andCall("b", "{}"));
		JsonNode parts = tree(call(GEMINI_3)).at("/candidates/0/content/parts");
		assertThat(parts).extracting((part) -> part.has("thoughtSignature")).containsExactly(false, true, false);
		assertThat(parts.findValuesAsString("id")).hasSize(2).doesNotHaveDuplicates();
		assertThat(parts.at("/1/functionCall/args/n").asInt()).isOne();
		assertThat(call(GEMINI_2).toJson()).contains("functionCall").doesNotContain("thoughtSignature", "\"id\"");
	}

	@Test
	void gemini3ClosesAStreamWithASignedEmptyText() {
		this.server.respondWith((request) -> Reply.stream("a", "b"));
		List<GenerateContentResponse> chunks = stream(GEMINI_3);
		assertThat(finishReasons(chunks)).containsExactly("", "", "STOP");
		assertThat(chunks).extracting((chunk) -> chunk.toJson().contains("thoughtSignature"))
			.containsExactly(false, false, true);
		assertThat(finishReasons(stream(GEMINI_2))).containsExactly("", "STOP");
		assertThat(call(GEMINI_3).parts()).singleElement().matches((part) -> part.thoughtSignature().isPresent());
	}

	@Test
	void partsGetNothingAdded() {
		String parts = "[{\"text\":\"a\"},{\"text\":\"b\"},{\"functionCall\":{\"name\":\"f\"}}]";
		this.server.respondWith((request) -> Reply.parts("{\"text\":\"a\"}", "{\"text\":\"b\"}",
				"{\"functionCall\":{\"name\":\"f\"}}"));
		assertThat(tree(call(GEMINI_3)).at("/candidates/0/content/parts")).hasToString(parts);
		assertThat(finishReasons(stream(GEMINI_3))).containsExactly("", "", "STOP");
	}

	@Test
	void verbatimChunksServeAStreamAndACall() {
		String chunk = "{\"candidates\":[{\n\"content\":{\"parts\":[{\"text\":\"%s\"}]}%s}]}";
		this.server.respondWith((request) -> Reply.chunks(chunk.formatted("a", ""),
				chunk.formatted("b", ",\"finishReason\":\"STOP\"")));
		assertThat(stream(GEMINI_3)).extracting(GenerateContentResponse::text).containsExactly("a", "b");
		GenerateContentResponse merged = call(GEMINI_3);
		assertThat(merged.text()).isEqualTo("ab");
		assertThat(merged.finishReason()).hasToString("STOP");
	}

	@Test
	void finishReasonAndUsageCanBeChosen() {
		this.server.enqueue(Reply.parts().withFinishReason("MAX_TOKENS").withUsage(7, 5),
				Reply.stream("a", "b").withoutFinishReason());
		JsonNode response = tree(call(GEMINI_3));
		assertThat(response.at("/candidates/0/finishReason").asString()).isEqualTo("MAX_TOKENS");
		assertThat(response.at("/usageMetadata/totalTokenCount").asInt()).isEqualTo(12);
		assertThat(response.path("modelVersion").asString()).isEqualTo(GEMINI_3);
		assertThat(finishReasons(stream(GEMINI_3))).containsExactly("", "");
	}

	@Test
	void sourcesArriveInTheLastChunkWithOffsetsInBytes() {
		Reply searched = Reply.stream("Zü", "rich").withSearch("largest Swiss city");
		this.server.enqueue(searched.withSource("Atlas", "https://example.com/atlas"), searched);
		List<GenerateContentResponse> chunks = stream(GEMINI_3);
		assertThat(chunks.get(1).toJson()).doesNotContain("groundingMetadata");
		JsonNode grounding = tree(chunks.get(2)).at("/candidates/0/groundingMetadata");
		assertThat(grounding.at("/webSearchQueries/0").asString()).isEqualTo("largest Swiss city");
		assertThat(grounding.at("/groundingChunks/0/web/title").asString()).isEqualTo("Atlas");
		assertThat(grounding.at("/groundingSupports/0/segment/endIndex").asInt()).isEqualTo(7);
		assertThat(call(GEMINI_3).toJson()).contains("webSearchQueries").doesNotContain("Atlas");
	}

	@Test
	void blockedPromptHasNoCandidates() {
		this.server.enqueue(Reply.blockedPrompt("SAFETY"));
		GenerateContentResponse response = call(GEMINI_3);
		assertThat(response.candidates()).isEmpty();
		assertThat(response.promptFeedback().get().blockReason().get()).hasToString("SAFETY");
	}

	@Test
	void errorsReachTheSdkInGeminisForm() {
		assertFails(Reply.error(503, "Overloaded"), 503, "Overloaded");
		assertFails(Reply.rateLimited(Duration.ofMillis(2500)), 429, "2.5s", "PerMinute");
		assertFails(Reply.dailyQuotaExceeded(Duration.ofSeconds(30)), 429, "30s", "PerDay");
		this.server.enqueue(Reply.text("a").thenBareError(500, "Broken"));
		assertThatExceptionOfType(ApiException.class).isThrownBy(() -> call(GEMINI_3)).withMessageContaining("Broken");
	}

	@Test
	void proxysPageArrivesAsHtml() {
		Reply page = Reply.html(502, "<html>Bad gateway</html>");
		this.server.enqueue(page, page);
		for (String path : List.of(Http.CALL, Http.STREAM)) {
			HttpResponse<String> response = Http.post(this.server, path, Http.HELLO);
			assertThat(response.statusCode()).isEqualTo(502);
			assertThat(response.headers().firstValue("Content-Type")).contains("text/html; charset=UTF-8");
			assertThat(response.body()).isEqualTo("<html>Bad gateway</html>");
		}
	}

	@Test
	void disconnectIsAnIoFault() {
		this.server.respondWith((request) -> Reply.disconnect());
		assertThatExceptionOfType(GenAiIOException.class).isThrownBy(() -> call(GEMINI_3));
		this.server.respondWith((request) -> Reply.text("a").thenDisconnect());
		assertThatExceptionOfType(GenAiIOException.class).isThrownBy(() -> call(GEMINI_3));
		assertThatExceptionOfType(GenAiIOException.class).isThrownBy(() -> stream(GEMINI_3));
	}

	@Test
	void delaysHoldBackTheFirstByteAndLaterChunks() {
		this.server.enqueue(Reply.text("warm"),
				Reply.stream("a", "b", "c").withDelay(Duration.ofMillis(200)).withChunkDelay(Duration.ofMillis(100)));
		stream(GEMINI_2);
		long start = System.nanoTime();
		assertThat(stream(GEMINI_2)).hasSize(3);
		assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(400));
	}

	@Test
	void scriptMistakesFailWhereTheyAreMade() {
		assertThatIllegalArgumentException().isThrownBy(() -> Reply.call("f", "null"))
			.withMessageContaining("JSON object");
		assertThatIllegalStateException().isThrownBy(() -> Reply.json("{}").withUsage(1, 1))
			.withMessageContaining("Only a reply made with");
	}

	private void assertFails(Reply reply, int status, String... messageParts) {
		this.server.enqueue(reply, reply);
		for (Runnable request : List.<Runnable>of(() -> call(GEMINI_3), () -> stream(GEMINI_3))) {
			assertThatExceptionOfType(ApiException.class).isThrownBy(request::run)
				.withMessageContainingAll(messageParts)
				.returns(status, ApiException::code);
		}
	}

	private static List<String> finishReasons(List<GenerateContentResponse> chunks) {
		return chunks.stream().map((chunk) -> Json.text(tree(chunk).at("/candidates/0"), "finishReason")).toList();
	}

	private static JsonNode tree(GenerateContentResponse response) {
		return Json.MAPPER.readTree(response.toJson());
	}

}
