package dev.geminitools.test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.env.MockEnvironment;
import tools.jackson.databind.JsonNode;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Holds the server's rules against traffic that others recorded with Gemini.
 */
class RecordingsTests {

	@ParameterizedTest
	@ValueSource(strings = { "recordings", "recordings-more" })
	void everyRequestThatGeminiAcceptedIsAccepted(String folder) throws IOException {
		List<JsonNode> exchanges;
		try (Stream<Path> files = Files.list(shared(folder))) {
			exchanges = files.flatMap((file) -> Json.MAPPER.readTree(file).path("exchanges").valueStream())
				.filter((exchange) -> exchange.path("status").asInt() == 200)
				.filter((exchange) -> !Json.text(exchange, "method").startsWith("cachedContents."))
				.toList();
		}
		assertThat(exchanges).isNotEmpty();
		assertThat(exchanges.stream()
			.map(RecordingsTests::requestOf)
			.map(RecordedRequest::rejection)
			.filter(Objects::nonNull)).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(strings = { "duplicate-function-name", "functions-on-image-model", "legacy-parameters-keyword",
			"media-inside-response-on-2-5", "mime-type-with-charset", "penalty" })
	void requestThatGeminiRefusedIsRefusedInItsWords(String name) {
		JsonNode exchange = refusal(name);
		assertThat(requestOf(exchange).rejection()).isEqualTo(exchange.at("/response/error/message").asString());
	}

	// The rest of Gemini's message is about that one site's robots.txt.
	@Test
	void addressThatVertexAiDidNotFetchIsRefused() {
		JsonNode exchange = refusal("vertex-url-inside-response");
		assertThat(exchange.at("/response/error/message").asString()).startsWith(requestOf(exchange).rejection());
	}

	// These causes are not in the request, so they are scripted. Numbers and advice
	// differ.
	@ParameterizedTest
	@CsvSource({ "api-key,INVALID_API_KEY", "cache-missing,CACHE_NOT_FOUND", "unknown-model-stream,UNKNOWN_MODEL",
			"vertex-too-many-tokens,TOO_MANY_TOKENS" })
	void namedRefusalIsWordedAsGeminisWas(String name, Refusal refusal) {
		JsonNode exchange = refusal(name);
		JsonNode real = exchange.at("/response/error");
		JsonNode mock = Json.MAPPER.readTree(refusal.answering(requestOf(exchange)).text()).get("error");
		assertThat(mock.get("code")).isEqualTo(real.get("code"));
		assertThat(mock.get("status")).isEqualTo(real.get("status"));
		assertThat(Json.text(real, "message").replaceAll("\\d+", "0"))
			.startsWith(Json.text(mock, "message").replaceAll("\\d+", "0"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "recordings", "recordings-more" })
	void everyFileReplays(String folder) throws IOException {
		try (Stream<Path> files = Files.list(shared(folder));
				MockGeminiServer server = MockGeminiServer.start(new MockEnvironment(), "")) {
			assertThat(files).isNotEmpty().allSatisfy((file) -> {
				server.reset();
				server.replay(Recording.at(file));
				for (JsonNode exchange : Json.MAPPER.readTree(file).get("exchanges")) {
					if (!Json.text(exchange, "method").startsWith("cachedContents.")) {
						assertThat(answerOf(server, exchange)).isEqualTo(exchange.has("chunks")
								? exchange.get("chunks").valueStream().toList() : List.of(exchange.get("response")));
					}
				}
				server.verify();
			});
		}
	}

	private static List<JsonNode> answerOf(MockGeminiServer server, JsonNode exchange) {
		String body = Http
			.post(server, requestOf(exchange).path(), exchange.get("request").toString().replace("'", "\\u0027"))
			.body();
		return body.lines()
			.filter((line) -> !line.isEmpty())
			.map((line) -> Json.MAPPER.readTree(line.replaceFirst("^data: ", "")))
			.toList();
	}

	private static Path shared(String folder) {
		String root = System.getProperty("shared.data", "");
		Assumptions.assumeFalse(root.isBlank(), "Needs -Dshared.data=<folder with " + folder + "/>");
		return Path.of(root, folder);
	}

	private static JsonNode refusal(String name) {
		JsonNode exchanges = Json.MAPPER.readTree(shared("recordings-more").resolve("rejected-" + name + ".json"))
			.get("exchanges");
		return exchanges.get(exchanges.size() - 1);
	}

	private static RecordedRequest requestOf(JsonNode exchange) {
		String prefix = Json.text(exchange, "backend").equals("vertex") ? "/v1beta1/publishers/google" : "/v1beta";
		String path = prefix + "/models/" + Json.text(exchange, "model") + ":" + Json.text(exchange, "method");
		return new RecordedRequest("POST", path, Map.of(), exchange.path("request").toString());
	}

}
