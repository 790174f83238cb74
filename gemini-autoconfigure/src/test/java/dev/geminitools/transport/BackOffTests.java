package dev.geminitools.transport;

import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.retry.RetryPolicy;

import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@ExtendWith(OutputCaptureExtension.class)
class BackOffTests extends AbstractGeminiTests {

	private static final Pattern WAIT = Pattern.compile("Trying again in (\\d+) ms, plus (\\d+) ms");

	private List<MatchResult> waits(Reply failure, int retries, CapturedOutput output) {
		this.gemini.respondWith((request) -> failure);
		RetryPolicy policy = RetryPolicy.builder().maxRetries(retries).delay(Duration.ofMillis(40)).build();
		assertThatExceptionOfType(GeminiTransientApiException.class)
			.isThrownBy(() -> ask(model().retryPolicy(policy)).call().content());
		return WAIT.matcher(output.getAll()).results().toList();
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void equalWaitsAreSpreadByUpToAQuarter(boolean named, CapturedOutput output) {
		List<MatchResult> waits = waits(named ? Reply.rateLimited(Duration.ofMillis(40)) : Reply.error(503, "Later"),
				15, output);
		assertThat(waits).hasSize(15).extracting((wait) -> wait.group(1)).containsOnly("40");
		assertThat(waits.stream().map((wait) -> Integer.valueOf(wait.group(2))).distinct()).hasSizeGreaterThan(1)
			.allMatch((jitter) -> jitter <= 10);
	}

	@Test
	void delayOfZeroStillBacksOff(CapturedOutput output) {
		assertThat(waits(Reply.rateLimited(Duration.ZERO), 1, output)).extracting((wait) -> wait.group(1))
			.containsExactly("40");
	}

	@Test
	void jitterNeverCostsARetry(CapturedOutput output) {
		this.gemini.enqueue(Reply.rateLimited(Duration.ofMillis(200)), Reply.text("ok"));
		assertThat(ask(model().maxRetryWait(Duration.ofMillis(200))).call().content()).isEqualTo("ok");
		assertThat(output).contains("Trying again in 200 ms, plus 0 ms");
	}

}
