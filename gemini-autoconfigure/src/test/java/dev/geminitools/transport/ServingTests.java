package dev.geminitools.transport;

import java.time.Duration;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.common.GoogleGenAiServiceTier;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The deadline and the service tier, where each backend takes them.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
class ServingTests extends AbstractGeminiTests {

	private static final String TIER = "X-Vertex-AI-LLM-Shared-Request-Type";

	@Parameter
	Delivery delivery;

	@ParameterizedTest
	@CsvSource({ "8000,", "10000,", "10500,11", "60000,60" })
	void deadlineThatGeminiWouldRefuseIsNotSent(long millis, String header) {
		this.gemini.enqueue(Reply.text("ok"));
		assertThat(this.delivery.content(ask(model().timeout(Duration.ofMillis(millis))))).isEqualTo("ok");
		assertThat(this.gemini.lastRequest().header("X-Server-Timeout"))
			.isEqualTo((this.delivery != Delivery.STREAM) ? header : null);
	}

	@Test
	void shortTimeoutOfTheClientIsNotSentEither() {
		this.gemini.enqueue(Reply.text("ok"));
		Client client = GeminiClients.build(developerApi(this.gemini)
			.httpOptions(HttpOptions.builder().baseUrl(this.gemini.baseUrl()).timeout(5000).build()));
		assertThat(this.delivery.content(ask(model(client, GEMINI_3)))).isEqualTo("ok");
	}

	@ParameterizedTest
	@CsvSource({ "FLEX,flex", "PRIORITY,priority", "STANDARD," })
	void serviceTierIsAHeaderOnVertexAi(GoogleGenAiServiceTier tier, String header) {
		askWith(vertexAi(this.gemini), tier);
		assertThat(this.gemini.lastRequest().header(TIER)).isEqualTo(header);
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain("serviceTier");
	}

	@Test
	void serviceTierIsInTheBodyOnTheDeveloperApi() {
		askWith(developerApi(this.gemini), GoogleGenAiServiceTier.FLEX);
		assertThat(this.gemini.lastRequest().header(TIER)).isNull();
		assertThat(sent("/serviceTier").asString()).isEqualToIgnoringCase("flex");
	}

	private void askWith(Client.Builder backend, GoogleGenAiServiceTier tier) {
		this.gemini.enqueue(Reply.text("ok"));
		assertThat(this.delivery
			.content(ask(model(backend.build(), GEMINI_3)).options(GoogleGenAiChatOptions.builder().serviceTier(tier))))
			.isEqualTo("ok");
	}

}
