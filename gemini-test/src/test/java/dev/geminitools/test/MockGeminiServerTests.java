package dev.geminitools.test;

import java.util.List;
import java.util.Map;

import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.genai.Client;
import com.google.genai.errors.ClientException;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionResponse;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.Part;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class MockGeminiServerTests extends ServerFixture {

	@Test
	void answersCallsAndStreamsInOrderOnOneConnection() {
		this.server.enqueue(Reply.text("one"), Reply.stream("tw", "o"), Reply.stream("thr", "ee"));
		assertThat(call(GEMINI_3).text()).isEqualTo("one");
		assertThat(stream(GEMINI_3)).extracting(GenerateContentResponse::text).containsExactly("tw", "o", "");
		assertThat(call(GEMINI_2).text()).isEqualTo("three");
		assertThat(this.server.requests()).extracting(RecordedRequest::isStream).containsExactly(false, true, false);
		assertThat(this.server.openConnections()).isOne();
		assertThat(this.server.activeExchanges()).isZero();
		this.server.verify();
	}

	@Test
	void recordsWhatWasSent() {
		String text = "天气 ".repeat(50_000);
		this.server.enqueue(Reply.text(text));
		assertThat(this.client.models.generateContent(GEMINI_3, text, null).text()).isEqualTo(text);
		RecordedRequest request = this.server.lastRequest();
		assertThat(request.path()).matches("/v1(beta)?/models/gemini-3-flash-preview:generateContent");
		assertThat(request.model()).isEqualTo(GEMINI_3);
		assertThat(request.isVertexAi()).isFalse();
		assertThat(request.header("X-Goog-Api-Key")).isEqualTo("test-key");
		assertThat(request.body().at("/contents/0/parts/0/text").asString()).isEqualTo(text);
		assertThat(request.toString()).doesNotContain("test-key");
	}

	@Test
	void numbersStayExact() {
		assertThat(Requests.withFields("m", "'n':0.10000000000000000000010").body().path("n").decimalValue())
			.isEqualTo("0.10000000000000000000010");
	}

	@Test
	void servesVertexAiWithAKeyAProjectOrAnEndpoint() {
		this.server.respondWith((request) -> Reply.text(request.model()));
		try (Client withKey = clientOf(this.server).vertexAI(true).build();
				Client withProject = Client.builder()
					.vertexAI(true)
					.project("p")
					.location("l")
					.credentials(GoogleCredentials.create(new AccessToken("dummy", null)))
					.httpOptions(HttpOptions.builder().baseUrl(this.server.baseUrl()).build())
					.build()) {
			assertThat(withKey.models.generateContent(GEMINI_3, "Hello", null).text()).isEqualTo(GEMINI_3);
			assertThat(withProject.models.generateContent(GEMINI_2, "Hello", null).text()).isEqualTo(GEMINI_2);
			assertThat(withProject.models.generateContent("projects/p/locations/l/endpoints/42", "Hello", null).text())
				.isEqualTo("42");
		}
		assertThat(this.server.requests()).hasSize(3).allMatch(RecordedRequest::isVertexAi);
	}

	@Test
	void refusedRequestLeavesTheScriptAlone() {
		this.server.enqueue(Reply.call("weather", "{}"), Reply.text("Sunny"));
		Content turn = call(GEMINI_3).candidates().get().get(0).content().get();
		Part signed = turn.parts().get().get(0);
		Content unsigned = turn.toBuilder().parts(Part.builder().functionCall(signed.functionCall().get())).build();
		Content result = Content.fromParts(Part.builder()
			.functionResponse(FunctionResponse.builder()
				.name("weather")
				.id(signed.functionCall().get().id().get())
				.response(Map.of()))
			.build());
		Content question = Content.fromParts(Part.fromText("Hello"));
		assertThatExceptionOfType(ClientException.class)
			.isThrownBy(() -> this.client.models.generateContent(GEMINI_3, List.of(question, unsigned, result), null))
			.withMessageContainingAll("400", "missing a thought_signature");
		assertThat(this.client.models.generateContent(GEMINI_3, List.of(question, turn, result), null).text())
			.isEqualTo("Sunny");
		assertVerifyFails("missing a thought_signature", "\"functionResponse\"");
	}

	@Test
	void emptyScriptFailsAtOnce() {
		assertThatExceptionOfType(ClientException.class).isThrownBy(() -> call(GEMINI_3))
			.withMessageContainingAll("400", "no reply scripted");
		assertVerifyFails("no reply scripted", "Hello");
	}

	@Test
	void unusedReplyFailsVerification() {
		this.server.enqueue(Reply.text("Sunny"), Reply.error(503, "Busy"), Reply.silence());
		assertVerifyFails("Unused reply: [{\"text\":\"Sunny\"}]", "Busy", "SILENCE");
	}

	@Test
	void otherMethodsAreNotFound() {
		assertThatExceptionOfType(ClientException.class)
			.isThrownBy(() -> this.client.models.countTokens(GEMINI_3, "Hello", null))
			.withMessageContainingAll("404", "countTokens");
	}

	@Test
	void failingResponderFailsTheRequest() {
		this.server.respondWith((request) -> Reply.call("weather", "{city"));
		assertThatExceptionOfType(ClientException.class).isThrownBy(() -> call(GEMINI_3))
			.withMessageContaining("The input of weather must be a JSON object");
		assertVerifyFails("script failed");
	}

	@Test
	void scriptComesBeforeTheResponder() {
		this.server.respondWith((request) -> Reply.text("computed"));
		this.server.enqueue(Reply.text("scripted"));
		assertThat(List.of(call(GEMINI_3).text(), call(GEMINI_3).text())).containsExactly("scripted", "computed");
	}

	@Test
	void problemsAreReportedWithoutRecordingUntilReset() {
		this.server.stopRecording();
		assertThatExceptionOfType(ClientException.class).isThrownBy(() -> call(GEMINI_3));
		assertThat(this.server.requests()).isEmpty();
		assertVerifyFails("no reply scripted");
		this.server.enqueue(Reply.text("stale"));
		this.server.respondWith((request) -> Reply.text("stale"));
		this.server.reset();
		this.server.verify();
		assertThatExceptionOfType(ClientException.class).isThrownBy(() -> call(GEMINI_3));
		assertThat(this.server.requests()).hasSize(1);
	}

	private void assertVerifyFails(String... messageParts) {
		assertThatExceptionOfType(AssertionError.class).isThrownBy(this.server::verify)
			.withMessageContainingAll(messageParts);
	}

}
