package dev.geminitools.test;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

import com.google.genai.Client;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.mock.env.MockEnvironment;
import tools.jackson.databind.JsonNode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

/**
 * A second mock stands in for Gemini.
 */
@ExtendWith(OutputCaptureExtension.class)
class RecordAndReplayTests {

	private static final String KEY = "the-real-key";

	private static final Recording REFUND = Recording.named("refund");

	private final MockGeminiServer gemini = MockGeminiServer.start();

	private final MockEnvironment settings = new MockEnvironment().withProperty("GEMINI_API_KEY", KEY)
		.withProperty("gemini-test.upstream-url", this.gemini.baseUrl() + "/");

	private final MockGeminiServer server = MockGeminiServer.start(this.settings, "configured-project");

	private Path file;

	@BeforeEach
	void useFolder(@TempDir Path folder) {
		this.settings.setProperty("gemini-test.directory", folder.toString());
		this.file = folder.resolve("refund.json");
	}

	@AfterEach
	void stop() {
		this.server.close();
		this.gemini.close();
	}

	@Test
	void recordedCallsStreamsAndRefusalsReplayWithoutGemini() {
		this.settings.setProperty("gemini-test.record", "true");
		this.gemini.enqueue(Reply.call("refund", "{\"amount\":12.50}"),
				Reply.stream("Gr\u00fc", "\u00dfe \ud83d\ude00"), Reply.refusal(Refusal.UNKNOWN_MODEL));
		this.server.replay("refund");
		List<String> live = converse();
		this.server.finishReplay();
		assertThat(live.get(0)).startsWith("200").contains("\"amount\":12.50", "thoughtSignature");
		assertThat(live.get(2)).startsWith("404").contains("was not found");
		assertThat(this.gemini.requests()).extracting((request) -> request.header("x-goog-api-key"))
			.containsExactly(KEY, KEY, KEY);
		JsonNode recording = Json.MAPPER.readTree(this.file);
		assertThat(recording.get("version").asInt()).isOne();
		assertThat(recording.at("/exchanges/0").propertyNames()).containsExactly("backend", "model", "method",
				"request", "status", "response");
		assertThat(recording.at("/exchanges/1/chunks").findValuesAsString("text")).containsExactly("Gr\u00fc",
				"\u00dfe \ud83d\ude00", "");
		assertThat(recording.get("exchanges").findValuesAsString("backend")).containsExactly("developer", "developer",
				"vertex");

		this.settings.setProperty("gemini-test.record", "false");
		this.server.replay("refund.json");
		assertThat(converse()).isEqualTo(live);
		this.server.finishReplay();
		assertThat(this.gemini.requests()).hasSize(3);
	}

	@Test
	void fileOfTheFirstFormatVersionReplaysFromTheClassPath() {
		this.server.replay("version-1");
		try (Client client = ServerFixture.clientOf(this.server).build()) {
			assertThat(client.models.generateContent("gemini-3.8-flash", "Hello", null).text())
				.isEqualTo("Good morning");
		}
		this.server.finishReplay();
	}

	@Test
	void secondRunWritesTheSameFileThoughItWasRetried() throws IOException {
		Recording recording = REFUND.withVolatileText("\\d+");
		String answer = "{\"candidates\":[],\"responseId\":\"%1$s\",\"createTime\":\"%1$s\"}";
		this.gemini.enqueue(Reply.json(answer.formatted("a")), Reply.error(503, "Busy"),
				Reply.json(answer.formatted("b")));
		record(recording, saying("Day 1"));
		String first = Files.readString(this.file);
		record(recording, saying("Day 22"), saying("Day 22"));
		assertThat(this.file).hasContent(first)
			.content()
			.contains("\n \"exchanges\": [\n  {\n", "Day [volatile]")
			.endsWith("}\n");
		assertThat(this.file.getParent().toFile().list()).containsExactly("refund.json");
	}

	@Test
	void overloadThatNoRetryGotPastIsReplayedForEachAttempt() {
		this.gemini.enqueue(Reply.error(503, "Busy"), Reply.error(429, "Slow down"), Reply.text("Hello"));
		record(REFUND, Http.HELLO, Http.HELLO, saying("Instead"));
		this.server.replay(REFUND);
		assertThat(Stream.of(Http.HELLO, Http.HELLO, saying("Instead"))
			.map((request) -> Http.post(this.server, Http.CALL, request).statusCode())).containsExactly(503, 429, 200);
		this.server.finishReplay();
	}

	@Test
	void mismatchNamesThePathAndBothValuesAndNeverGoesOut() {
		String same = "x".repeat(1000);
		recordHello(REFUND, saying(same + " Oslo " + same));
		this.server.replay(REFUND);
		HttpResponse<String> response = Http.post(this.server, Http.CALL, saying(same + " Rome " + same));
		assertThat(response.statusCode()).isEqualTo(400);
		String message = Json.MAPPER.readTree(response.body()).at("/error/message").asString();
		assertThat(message)
			.contains("exchange 1 of " + this.file, "$.contents[0].parts[0].text", "-Dgemini-test.record=true")
			.containsPattern("recorded: \\.\\.\\.x+ Oslo x+\\.\\.\\.\n  sent: +\\.\\.\\.x+ Rome x");
		assertThatExceptionOfType(AssertionError.class).isThrownBy(this.server::finishReplay)
			.withMessageContaining(message);
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			gemini-4-argon | gemini-4-neon | model recorded: "gemini-4-argon" sent: "gemini-4-neon"
			:generate | :streamGenerate | method recorded: "generateContent"
			v1beta | v1beta1/publishers/google | backend recorded: "developer" sent: "vertex"
			'role':'user', | `` | $.contents[0].role recorded: "user" sent: nothing
			}]}] | },{'text':'More'}]}] | $.contents[0].parts[1] recorded: nothing sent: {"text":"More"}
			""")
	void anyOtherDifferenceIsAMismatch(String recorded, String sent, String message) {
		recordHello(REFUND, Http.HELLO);
		this.server.replay(REFUND);
		assertThat(Http.json(this.server, Http.CALL.replace(recorded, sent), Http.HELLO.replace(recorded, sent))
			.at("/error/message")
			.asString()).containsIgnoringWhitespaces(message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			$.labels.runs[0].at | 200
			$.labels.runs[*].at | 200
			$.*.runs | 200
			$..at | 200
			$..runs[0] | 200
			$..t | 400
			$.*.at | 400
			$.labels.runs[1].at | 400
			""")
	void onlyAValueAtAVolatilePathMayDiffer(String path, int status) {
		String request = "{'contents':[" + Requests.HELLO + "],'labels':{'runs':[{'at':%d}]}}";
		recordHello(REFUND, request.formatted(1));
		this.server.replay(REFUND.withVolatilePaths(path));
		assertThat(Http.post(this.server, Http.CALL, request.formatted(2)).statusCode()).isEqualTo(status);
	}

	@Test
	void textAroundVolatileTextMustStillMatch() {
		Recording recording = REFUND.withVolatileText("\\d*", "[a-z]{8}");
		recordHello(recording, saying("Day 1, code abcdefgh"));
		this.server.replay(recording);
		assertThat(Http.post(this.server, Http.CALL, saying("Week 2, code hgfedcba")).statusCode()).isEqualTo(400);
		assertThat(Http.post(this.server, Http.CALL, saying("Day 22, code hgfedcba")).statusCode()).isEqualTo(200);
	}

	@Test
	void orderOfRequestsAndDeclarationsIsFreeButTheirNumberIsNot() {
		String declaring = "{'contents':[" + Requests.HELLO
				+ "],'tools':[{'functionDeclarations':[{'name':'%s'},{'name':'%s'}]}]}";
		this.gemini.enqueue(Reply.text("First"), Reply.text("Second"));
		record(REFUND, Http.HELLO, declaring.formatted("b", "a"));
		this.server.replay(REFUND);
		assertThat(Http.post(this.server, Http.CALL, declaring.formatted("a", "b")).body()).contains("Second");
		assertThatExceptionOfType(AssertionError.class).isThrownBy(this.server::verify)
			.withMessageContaining("No request came for the exchanges [1]");
		assertThat(Http.post(this.server, Http.CALL, Http.HELLO).body()).contains("First");
		this.server.verify();
		assertThat(Http.post(this.server, Http.CALL, Http.HELLO).body()).contains("no exchange left");
	}

	@Test
	void fileHoldsNoKeyTokenOrProject() {
		String googleKey = "AIza" + "k".repeat(35);
		String request = """
				{'contents':[{'parts':[{'text':'Use\\n%s or ya29.aaaaaaaaaaaaaaaaaaaaaaaa in configured-project, src/projects/app/'}]}],
				'tools':[{'retrieval':{'datastore':'projects/store-project/locations/eu/dataStores/a'}},{'exaAiSearch':{'apiKey':'exa-key'}},
				{'mcpServers':[{'headers':{'X-Auth':'mcp-token'}}]}]}"""
			.formatted(googleKey);
		String path = "/v1beta1/projects/path-project/locations/global/publishers/google/models/m:generateContent?key=query-key";
		this.gemini
			.respondWith((ignored) -> Reply.error(403, KEY + " may not use path-project or project 123456789012"));
		this.server.record(REFUND, this.gemini.baseUrl(), KEY);
		Http.post(this.server, path, request);
		assertThat(Http.post(this.server, path, Http.HELLO).body())
			.contains("[hidden] may not use [hidden] or project [hidden]");
		this.server.finishReplay();
		assertThat(this.gemini.requests().get(0).rawBody()).contains("exa-key", googleKey);
		assertThat(this.file).content()
			.contains("projects/[hidden]/locations/eu", "src/projects/app/")
			.doesNotContain(KEY, googleKey, "ya29", "-project", "exa-key", "mcp-token", "query-key", "123456789012");
		this.server.replay(REFUND);
		Http.post(this.server, path, request.replace("exa-key", "another").replace("store-project", "other-project"));
		Http.post(this.server, path, Http.HELLO);
		this.server.verify();
	}

	@ParameterizedTest
	@EnumSource
	void failedRecordingLeavesTheOldFileWhole(Fault fault) throws IOException {
		Files.writeString(this.file, "old");
		this.gemini.enqueue(Reply.text("Fine"), fault.reply);
		this.server.record(REFUND, this.gemini.baseUrl(), KEY);
		Http.post(this.server, Http.CALL, Http.HELLO);
		assertThat(Http.post(this.server, Http.STREAM, Http.HELLO).body()).contains(fault.message);
		assertThatExceptionOfType(AssertionError.class).isThrownBy(this.server::finishReplay)
			.withMessageContainingAll("Recording failed", fault.message);
		this.server.close();
		assertThat(this.file).hasContent("old");
		assertThat(this.gemini.requests()).hasSize(2);
	}

	@Test
	void recordingThatIsNotFinishedOrIsEmptyLeavesTheOldFile(CapturedOutput output) throws IOException {
		Files.writeString(this.file, "old");
		record(REFUND);
		this.gemini.enqueue(Reply.text("Fine"));
		this.server.record(REFUND, this.gemini.baseUrl(), KEY);
		Http.post(this.server, Http.CALL, Http.HELLO);
		this.server.reset();
		assertThat(this.file).hasContent("old");
		assertThat(output).contains(this.file + " was not written");
	}

	@Test
	void errorAtTheEndOfAStreamIsItsLastChunk() {
		this.gemini.enqueue(Reply.raw("\ufeffdata: {\"a\":\ndata: 1}\r\n\r\n", ": ping\n\ndata:\n\n",
				"{\n \"error\": {\"code\": 503}\n}\n"));
		this.server.record(REFUND, this.gemini.baseUrl(), KEY);
		assertThat(Http.events(this.server, Http.HELLO)).hasToString("[{\"a\":1}, {\"error\":{\"code\":503}}]");
	}

	@Test
	void disagreementsAreReportedAndReplayFollowsGemini(CapturedOutput output) {
		String endsWithModel = "{'contents':[" + Requests.HELLO + ",{'role':'model','parts':[{'text':'Hi'}]}]}";
		this.gemini.reroute("gemini-4-argon", "gemini-3-flash-preview");
		this.gemini.enqueue(Reply.text("Fine"), Reply.refusal(Refusal.INVALID_ARGUMENT));
		record(REFUND, endsWithModel, Http.HELLO, "{}");
		List<String> notes = List.of(
				"On gemini-4-argon, Gemini accepts a request that the mock refuses: Requests ending with a model turn are not supported.",
				"On gemini-4-argon, Gemini refuses a request that the mock accepts: Request contains an invalid argument.");
		assertThat(output).contains(notes);
		assertThat(Json.MAPPER.readTree(this.file).get("notes")).map(JsonNode::asString).isEqualTo(notes);
		this.server.replay(REFUND);
		assertThat(Http.post(this.server, Http.CALL, endsWithModel).body()).contains("Fine");
	}

	@Test
	void fileIsRecordedOnceInARun() {
		this.settings.setProperty("gemini-test.record", "TRUE");
		this.gemini.respondWith((request) -> Reply.text("Fine"));
		this.server.replay(REFUND);
		Http.post(this.server, Http.CALL, Http.HELLO);
		this.server.finishReplay();
		this.server.replay(REFUND);
		assertThat(Http.post(this.server, Http.CALL, saying("Another test")).body())
			.contains("differs from exchange 1");
	}

	@Test
	void missingFileSaysHowToRecordAndAKeyAloneRecordsNothing() {
		assertThatIllegalStateException().isThrownBy(() -> this.server.replay(REFUND))
			.withMessageContainingAll(this.file + " does not exist", "-Dgemini-test.record=true", "GEMINI_API_KEY");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			{"version":2,"exchanges":[]} | has the format version 2
			{"exchanges":[ | cannot be read as JSON
			[] | has no list of exchanges
			{"exchanges":[{"status":200}]} | has an exchange without
			""")
	void unusableFileIsNamed(String content, String message) throws IOException {
		Files.writeString(this.file, content);
		assertThatIllegalStateException().isThrownBy(() -> this.server.replay(REFUND))
			.withMessageContaining(this.file + " " + message);
	}

	@Test
	void badSettingsSayWhatIsRight() {
		this.settings.setProperty("gemini-test.record", "yes");
		assertThatIllegalStateException().isThrownBy(() -> this.server.replay(REFUND))
			.withMessageContaining("true or false, not 'yes'");
		this.settings.withProperty("gemini-test.record", "true").setProperty("GEMINI_API_KEY", " ");
		assertThatIllegalStateException().isThrownBy(() -> this.server.replay(REFUND))
			.withMessageContaining("GEMINI_API_KEY holds no key");
		assertThatIllegalArgumentException().isThrownBy(() -> REFUND.withVolatilePaths("/contents/0"))
			.withMessageContaining("looks like $.contents[0]");
		assertThatIllegalArgumentException().isThrownBy(() -> Recording.named("a/../../b"))
			.withMessageContaining("such as 'refund'");
	}

	// Only the addresses are made: nothing is sent.
	@Test
	void eachBackendIsRecordedFromItsOwnHost() {
		Upstream google = new Upstream("", KEY);
		assertThat(google.addressOf(Requests.of("m", "{}")))
			.hasToString("https://generativelanguage.googleapis.com/v1beta/models/m:generateContent");
		assertThat(google.addressOf(Requests.of("vertex/m", "{}"))).hasHost("aiplatform.googleapis.com");
	}

	private List<String> converse() {
		return Stream.of(Http.CALL, Http.STREAM, Http.VERTEX_AI)
			.map((path) -> Http.post(this.server, path, Http.HELLO))
			.map((response) -> response.statusCode() + " " + response.body())
			.toList();
	}

	private void recordHello(Recording recording, String request) {
		this.gemini.enqueue(Reply.text("Hello"));
		record(recording, request);
	}

	private void record(Recording recording, String... requests) {
		this.server.record(recording, this.gemini.baseUrl(), KEY);
		Stream.of(requests).forEach((request) -> Http.post(this.server, Http.CALL, request));
		this.server.finishReplay();
	}

	private static String saying(String text) {
		return Http.HELLO.replace("Hello", text);
	}

	enum Fault {

		BROKEN_STREAM(Reply.text("Half").thenDisconnect(), "IOException"),
		PROXY_PAGE(Reply.html(502, "<h1>Down</h1>"), "status 502, is not JSON"),
		REDIRECT(Reply.redirect(307, "/moved"), "status 307, is not JSON"),
		BAD_KEY(Reply.refusal(Refusal.INVALID_API_KEY), "API key not valid");

		private final Reply reply;

		private final String message;

		Fault(Reply reply, String message) {
			this.reply = reply;
			this.message = message;
		}

	}

}
