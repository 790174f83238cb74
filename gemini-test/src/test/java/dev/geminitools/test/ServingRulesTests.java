package dev.geminitools.test;

import java.util.Map;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class ServingRulesTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			false | x-server-timeout | 8 | Manually set deadline 8s is too short. Minimum allowed deadline is 10s.
			false | x-server-timeout | 10 |
			true | x-server-timeout | 8 |
			true | x-vertex-ai-llm-shared-request-type | flex |
			true | x-vertex-ai-llm-shared-request-type | priority |
			true | x-vertex-ai-llm-shared-request-type | standard | must be flex or priority
			false | content-length | 104857600 |
			false | content-length | 104857601 | Request payload size exceeds the limit
			true | content-length | 104857601 |
			true | content-length | 524288001 | Request payload size exceeds the limit
			""")
	void headersFollowTheBackend(boolean vertexAi, String name, String value, String message) {
		Requests.assertOutcome(new RecordedRequest("POST", vertexAi ? Http.VERTEX_AI : Http.CALL, Map.of(name, value),
				Http.HELLO.replace('\'', '"')), message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			m |
			vertex/m | Invalid value at 'service_tier'
			""")
	void onlyTheDeveloperApiTakesAServiceTierInTheBody(String model, String message) {
		Requests.assertOutcome(Requests.withFields(model, "'serviceTier':'flex'"), message);
	}

	@ParameterizedTest
	@CsvSource({ "SPENDING_CAP, 429, monthly spending cap", "CANCELLED, 499, CANCELLED" })
	void refusalHasItsStatus(Refusal refusal, int status, String text) {
		HttpFailure failure = refusal.answering(Requests.of("m", Http.HELLO));
		assertThat(failure.status()).isEqualTo(status);
		assertThat(failure.text()).contains(text);
	}

}
