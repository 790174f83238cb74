package dev.geminitools.test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

import static org.assertj.core.api.Assertions.assertThat;

class RecordingsTests {

	@Test
	void everyRequestThatGeminiAcceptedIsAccepted() throws IOException {
		String folder = System.getProperty("shared.data", "");
		Assumptions.assumeFalse(folder.isBlank(), "Needs -Dshared.data=<folder with recordings/>");
		List<JsonNode> exchanges;
		try (Stream<Path> files = Files.list(Path.of(folder, "recordings"))) {
			exchanges = files.flatMap((file) -> Json.MAPPER.readTree(file).path("exchanges").valueStream())
				.filter((exchange) -> exchange.path("status").asInt() == 200)
				.toList();
		}
		assertThat(exchanges).isNotEmpty().allSatisfy((exchange) -> {
			String prefix = Json.text(exchange, "backend").equals("vertex") ? "/v1beta1/publishers/google" : "/v1beta";
			String path = prefix + "/models/" + Json.text(exchange, "model") + ":" + Json.text(exchange, "method");
			assertThat(new RecordedRequest("POST", path, Map.of(), exchange.path("request").toString()).rejection())
				.isNull();
		});
	}

}
