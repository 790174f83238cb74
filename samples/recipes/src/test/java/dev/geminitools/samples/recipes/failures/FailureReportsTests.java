package dev.geminitools.samples.recipes.failures;

import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.samples.recipes.AbstractRecipeTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class FailureReportsTests extends AbstractRecipeTests {

	private static final Reply RATE_LIMIT = Reply.rateLimited(Duration.ofHours(1));

	@Autowired
	private LoggingSystem logging;

	@AfterEach
	void resetLevel() {
		this.logging.setLogLevel(FailureReports.class.getName(), null);
	}

	@Test
	void incidentLeadsToTheReasonTheCostAndTheTools(CapturedOutput log) {
		this.gemini.enqueue(Reply.call("book", "{}").withUsage(600, 100), Reply.error(403, "Billing is off"));
		JsonNode problem = plan();
		assertThat(problem.toString()).doesNotContain("Billing");
		assertThat(log)
			.containsSubsequence(problem.get("incident").asString(), "HTTP 403 PERMISSION_DENIED: Billing is off",
					"The request had spent 700 tokens, and started the tools [book]")
			.doesNotContain("Book Oslo for Ada");
	}

	@Test
	void onlyAPassingFailureBeforeAnyToolIsWorthAnotherTry() {
		this.gemini.enqueue(RATE_LIMIT, Reply.call("book", "{}"), RATE_LIMIT, Reply.error(403, "No"));
		assertThat(Stream.generate(this::plan).limit(3).map((problem) -> problem.get("tryAgain").asBoolean()))
			.containsExactly(true, false, false);
	}

	@Test
	void debugLevelShowsWhatWasSentAndAnswered(CapturedOutput log) {
		this.logging.setLogLevel(FailureReports.class.getName(), LogLevel.DEBUG);
		this.gemini.enqueue(Reply.error(400, "Bad"));
		this.gemini.respondWith((request) -> Reply.text("{\"nights\":\"a few\"}"));
		plan();
		plan();
		assertThat(log).containsSubsequence(" sent {", "Book Oslo for Ada", "was answered with {\"nights\":\"a few\"}");
	}

	private JsonNode plan() {
		ResponseEntity<String> response = post("ada", "/trips", Map.of());
		assertThat(response.getStatusCode()).isEqualTo(HttpStatus.BAD_GATEWAY);
		return JsonMapper.shared().readTree(response.getBody());
	}

}
