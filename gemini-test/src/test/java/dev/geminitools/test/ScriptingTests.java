package dev.geminitools.test;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

@ExtendWith(MockGeminiExtension.class)
class ScriptingTests {

	@Test
	void emptyReplyStopsWithoutParts(MockGeminiServer gemini) {
		gemini.enqueue(Reply.empty(), Reply.empty());
		assertThat(List.of(Http.json(gemini, Http.CALL, Http.HELLO), Http.events(gemini, Http.HELLO).get(0)))
			.extracting((response) -> response.at("/candidates/0").toString())
			.containsOnly("{\"content\":{\"role\":\"model\"},\"finishReason\":\"STOP\",\"index\":0}");
	}

	@Test
	void totalAddsEveryKindOfTokenButCachedOnes(MockGeminiServer gemini) {
		gemini.enqueue(
				Reply.text("Hi").withThoughtTokens(20).withUsage(1000, 3).withCachedTokens(900).withToolUseTokens(400));
		assertThat(Http.json(gemini, Http.CALL, Http.HELLO).get("usageMetadata")).isEqualTo(Json.MAPPER.readTree("""
				{"promptTokenCount":1000,"candidatesTokenCount":3,"thoughtsTokenCount":20,
				"cachedContentTokenCount":900,"toolUsePromptTokenCount":400,"totalTokenCount":1423}"""));
	}

	@ParameterizedTest
	@CsvSource({ Http.CALL + ",citationSources", Http.VERTEX_AI + ",citations" })
	void citationsAndRatingsHaveTheBackendsForm(String path, String list, MockGeminiServer gemini) {
		gemini.enqueue(Reply.text("To be")
			.withCitation("https://example.com", 0, 5)
			.withSafetyRating("HARM_CATEGORY_HARASSMENT", "LOW"));
		JsonNode candidate = Http.json(gemini, path, Http.HELLO).at("/candidates/0");
		assertThat(candidate.get("citationMetadata"))
			.hasToString("{\"" + list + "\":[{\"startIndex\":0,\"endIndex\":5,\"uri\":\"https://example.com\"}]}");
		assertThat(candidate.get("safetyRatings"))
			.hasToString("[{\"category\":\"HARM_CATEGORY_HARASSMENT\",\"probability\":\"LOW\"}]");
	}

	@Test
	void headersAndRedirectsAreSent(MockGeminiServer gemini) {
		gemini.enqueue(Reply.error(429, "Slow down").withHeader("Retry-After", "2"), Reply.redirect(307, "/moved"),
				Reply.text("Hi").withHeader("content-type", "text/plain"));
		assertThat(Http.post(gemini, Http.CALL, Http.HELLO).headers().firstValue("Retry-After")).contains("2");
		HttpResponse<String> redirect = Http.post(gemini, Http.STREAM, Http.HELLO);
		assertThat(redirect.statusCode()).isEqualTo(307);
		assertThat(redirect.headers().firstValue("Location")).contains("/moved");
		assertThat(Http.post(gemini, Http.STREAM, Http.HELLO).headers().allValues("Content-Type"))
			.containsExactly("text/plain");
	}

	@Test
	void scriptThatCannotBeSentIsRefused() {
		assertThatIllegalArgumentException().isThrownBy(() -> Reply.empty().withHeader("A", "b\r\nC: d"))
			.withMessageContaining("one line");
		assertThatIllegalStateException().isThrownBy(() -> Reply.empty().withErrorInArray())
			.withMessageContaining("has no error");
		assertThatIllegalStateException().isThrownBy(() -> Reply.empty().withCheckpoint("a"))
			.withMessageContaining("must follow a part");
	}

	@Test
	void errorCanComeInAnArray(MockGeminiServer gemini) {
		gemini.enqueue(Reply.refusal(Refusal.INVALID_API_KEY).withErrorInArray());
		assertThat(Http.json(gemini, Http.CALL, Http.HELLO).at("/0/error/details/0/reason").asString())
			.isEqualTo("API_KEY_INVALID");
	}

	@Test
	void rawBodyIsSentAsItIs(MockGeminiServer gemini) {
		gemini.enqueue(Reply.raw("\ufeffdata: {}\n\n", "", "data:\n\n{\"error\":{}}\n", "data: [DONE]"));
		assertThat(Http.post(gemini, Http.STREAM, Http.HELLO).body())
			.isEqualTo("\ufeffdata: {}\n\ndata:\n\n{\"error\":{}}\ndata: [DONE]");
	}

	@ParameterizedTest
	@CsvSource({ Http.CALL + ",true,false", Http.STREAM + ",true,true", Http.STREAM + ",false,false" })
	void endlessReplyGoesOn(String path, boolean events, boolean hasLines, MockGeminiServer gemini) throws IOException {
		gemini.enqueue(events ? Reply.endless() : Reply.endlessEvent());
		try (InputStream body = Http.post(gemini, path, Http.HELLO, HttpResponse.BodyHandlers.ofInputStream()).body()) {
			String start = new String(body.readNBytes(2_000_000), StandardCharsets.UTF_8);
			assertThat(start.length()).isEqualTo(2_000_000);
			assertThat(start.contains("\n")).isEqualTo(hasLines);
			assertThat(gemini.activeExchanges()).isOne();
		}
	}

	@Test
	void idleConnectionIsClosedButABusyOneIsNot(MockGeminiServer gemini) throws IOException {
		Gate gate = new Gate();
		gemini.enqueue(Reply.stream("One", "Two").withGate(gate));
		try (Socket idle = new Socket("127.0.0.1", URI.create(gemini.baseUrl()).getPort());
				InputStream busy = Http.post(gemini, Http.STREAM, Http.HELLO, HttpResponse.BodyHandlers.ofInputStream())
					.body()) {
			idle.setSoTimeout(20_000);
			gemini.closeIdleConnections();
			gate.open();
			assertThat(idle.getInputStream().read()).isEqualTo(-1);
			assertThat(busy).asString(StandardCharsets.UTF_8).contains("Two", "STOP");
		}
	}

	@ParameterizedTest
	@CsvSource({ "TOO_MANY_STATES,false,400,too many states for serving",
			"CORRUPTED_SIGNATURE,false,400,Corrupted thought signature.",
			"CORRUPTED_SIGNATURE,true,400,Invalid thought signature.",
			"CACHE_NOT_FOUND,false,403,CachedContent not found", "CACHE_NOT_FOUND,true,400,is expired",
			"UNKNOWN_MODEL,false,404,models/gemini-4-argon is not found" })
	void namedRefusalHasTheBackendsWords(Refusal refusal, boolean vertexAi, int status, String message,
			MockGeminiServer gemini) {
		gemini.enqueue(Reply.refusal(refusal));
		HttpResponse<String> response = Http.post(gemini, vertexAi ? Http.VERTEX_AI : Http.CALL, Http.HELLO);
		assertThat(response.statusCode()).isEqualTo(status);
		assertThat(response.body()).contains(message);
		gemini.verify();
	}

	@Test
	void reroutedNameHasTheOtherModelsRulesAndSignaturesUntilReset(MockGeminiServer gemini) {
		String path = "/v1beta/models/gemini-2.5-flash:generateContent";
		String endsWithModel = "{'contents':[" + Requests.HELLO + ",{'role':'model','parts':[{'text':'Hi'}]}]}";
		gemini.reroute("gemini-2.5-flash", "gemini-3.5-flash-lite");
		gemini.enqueue(Reply.call("a", "{}"));
		assertThat(Http.post(gemini, path, Http.HELLO).body()).contains("thoughtSignature", "gemini-3.5-flash-lite");
		assertThat(Http.post(gemini, path, endsWithModel).body()).contains("ending with a model turn");
		assertThat(gemini.lastRequest().model()).isEqualTo("gemini-2.5-flash");
		gemini.reset();
		gemini.enqueue(Reply.text("Hi"));
		assertThat(Http.post(gemini, path, endsWithModel).statusCode()).isEqualTo(200);
	}

	@Test
	void expectedRefusalMustComeAndPassesOnce(MockGeminiServer gemini) {
		gemini.expectRefusal("contents is not specified");
		assertThatExceptionOfType(AssertionError.class).isThrownBy(gemini::verify)
			.withMessageContaining("No request was refused with: contents is");
		assertThat(Http.post(gemini, Http.CALL, "{}").statusCode()).isEqualTo(400);
		gemini.verify();
		Http.post(gemini, Http.CALL, "{}");
		assertThatExceptionOfType(AssertionError.class).isThrownBy(gemini::verify)
			.withMessageContaining("contents is not specified");
	}

}
