package dev.geminitools.samples.live;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

import dev.geminitools.test.MockGeminiExtension;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Recording;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A second mock stands in for Gemini.
 */
@ExtendWith(MockGeminiExtension.class)
class LiveCheckTests {

	private static final String KEY = "secret-key";

	private final List<String> report = new ArrayList<>();

	@TempDir
	private Path folder;

	private Path file() {
		return this.folder.resolve("traffic.json");
	}

	private boolean run(MockGeminiServer gemini, String key) throws InterruptedException {
		return LiveCheck.run(gemini.baseUrl(), key, List.of("gemini-2.5-flash", "gemini-3.5-flash"), file(),
				this.report::add);
	}

	private static Reply obey(RecordedRequest request) {
		JsonNode id = request.body().at("/contents/2/parts/0/functionResponse/response/id");
		if (id.isNumber()) {
			return Reply.call("probe", "{\"value\":\"" + id + "\"}");
		}
		String[] dictated = request.body().at("/contents/0/parts/0/text").asString().split("exactly these arguments: ");
		return (dictated.length > 1) ? Reply.call("probe", dictated[1]) : Reply.text("Hello");
	}

	@Test
	void isSkippedWithoutAKey(MockGeminiServer gemini) throws InterruptedException {
		assertThat(run(gemini, null)).isTrue();
		assertThat(this.report).containsExactly("Skipped: GEMINI_API_KEY is not set.");
		assertThat(gemini.requests()).isEmpty();
	}

	@Test
	void serverThatBehavesLikeTheMockAgrees(MockGeminiServer gemini) throws InterruptedException {
		gemini.respondWith(LiveCheckTests::obey);
		assertThat(run(gemini, KEY)).isTrue();
		assertThat(this.report).containsExactly("73 probes: 73 agree, 0 disagree, 0 without a verdict",
				"The traffic is in " + file());
		assertThat(gemini.requests()).hasSize(73).allMatch((request) -> KEY.equals(request.header("x-goog-api-key")));
	}

	@Test
	void probesStandOnBothSidesOfTheRules(MockGeminiServer gemini) throws InterruptedException {
		gemini.respondWith(LiveCheckTests::obey);
		run(gemini, KEY);
		assertThat(gemini.requests()).filteredOn((request) -> request.header("X-Server-Timeout") != null)
			.extracting((request) -> request.rejection() != null)
			.containsExactly(true, false, false);
		assertThat(gemini.requests()).extracting((request) -> String.valueOf(request.rejection()))
			.filteredOn((rejection) -> rejection.matches(".*(Cloud Storage|contains an invalid argument).*"))
			.hasSize(3);
	}

	@Test
	void roundedNumberIsADisagreement(MockGeminiServer gemini) throws InterruptedException {
		gemini.respondWith((request) -> request.rawBody().contains("9007199254740993")
				? Reply.call("probe", "{\"value\":\"9007199254740992\"}") : obey(request));
		assertThat(run(gemini, KEY)).isFalse();
		assertThat(this.report.get(0)).contains("DISAGREE", "integer above 2^53");
	}

	@Test
	void trafficOfOneRunAnswersTheNext(MockGeminiServer gemini) throws InterruptedException {
		gemini.respondWith(LiveCheckTests::obey);
		run(gemini, KEY);
		gemini.reset();
		gemini.replay(Recording.at(file()));
		assertThat(run(gemini, KEY)).isTrue();
		assertThat(gemini.requests()).hasSize(73);
		gemini.verify();
	}

	@Test
	void refusalsAndOtherArgumentsAreDisagreements(MockGeminiServer gemini) throws InterruptedException {
		gemini.respondWith((request) -> {
			if (request.rawBody().contains("cake")) {
				return Reply.call("probe", "{\"a\":{}}");
			}
			return request.rawBody().contains("\"items\":false") ? Reply.error(400, "No tuples for " + KEY)
					: obey(request);
		});
		assertThat(run(gemini, KEY)).isFalse();
		assertThat(this.report).hasSize(4)
			.startsWith(
					"DISAGREE   gemini-3.5-flash, tuple, after repair: Gemini answers 400 No tuples for [hidden]; the mock accepts it");
		assertThat(this.report.get(1)).contains("forced call, map: Gemini calls with '{\"a\":{}}'");
		assertThat(file()).content()
			.contains("Gemini refuses a request that the mock accepts: No tuples for [hidden]")
			.doesNotContain(KEY);
	}

	@ParameterizedTest
	@CsvSource({ "429,Slow down", "400,API key not valid" })
	void errorThatIsNotAboutTheRequestGivesNoVerdict(int status, String message, MockGeminiServer gemini)
			throws InterruptedException {
		gemini.respondWith((request) -> Reply.error(status, message));
		assertThat(run(gemini, KEY)).isFalse();
		assertThat(Files.exists(file())).isEqualTo(status == 429);
		assertThat(this.report).anyMatch((line) -> line.startsWith("NO VERDICT") && line.contains(message))
			.noneMatch((line) -> line.startsWith("DISAGREE"));
	}

}
