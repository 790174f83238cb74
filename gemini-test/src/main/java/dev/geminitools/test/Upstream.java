package dev.geminitools.test;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

import org.springframework.util.Assert;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The Gemini that a recording is made with. It is the kit's only way to the network, and
 * follows no redirect.
 */
final class Upstream {

	private static final Duration TIMEOUT = Duration.ofMinutes(20);

	// The headers that are forwarded, because they change how Gemini serves a request.
	// Any other may hold a gateway's secret.
	private static final List<String> SERVING_HEADERS = List.of("X-Server-Timeout",
			"X-Vertex-AI-LLM-Shared-Request-Type");

	private static final String DATA = "data:";

	private final HttpClient http = HttpClient.newBuilder()
		.version(HttpClient.Version.HTTP_1_1)
		.connectTimeout(Duration.ofSeconds(30))
		.build();

	private final String baseUrl;

	private final String apiKey;

	// A blank address means Google's, for each request's backend.
	Upstream(String baseUrl, String apiKey) {
		this.baseUrl = baseUrl.strip().replaceFirst("/+$", "");
		this.apiKey = apiKey.strip();
		Assert.isTrue(this.baseUrl.matches("(https?://\\S+)?"),
				"The address to record from must start with https:// or http://");
		Assert.isTrue(this.apiKey.matches("\\p{Graph}+"),
				"The key to record with must be one word of ASCII characters");
	}

	String apiKey() {
		return this.apiKey;
	}

	URI addressOf(RecordedRequest request) {
		String google = request.isVertexAi() ? "https://aiplatform.googleapis.com"
				: "https://generativelanguage.googleapis.com";
		String path = request.path().replaceFirst("\\?.*", "").replaceFirst("^/*", "/");
		return URI
			.create((this.baseUrl.isEmpty() ? google : this.baseUrl) + path + (request.isStream() ? "?alt=sse" : ""));
	}

	Answer send(RecordedRequest request) {
		HttpRequest.Builder forwarded = HttpRequest.newBuilder(addressOf(request))
			.header("x-goog-api-key", this.apiKey)
			.header("Content-Type", "application/json")
			.POST(HttpRequest.BodyPublishers.ofString(request.rawBody()));
		for (String name : SERVING_HEADERS) {
			Optional.ofNullable(request.header(name)).ifPresent((value) -> forwarded.header(name, value));
		}
		HttpResponse<String> response = this.http
			.sendAsync(forwarded.build(), HttpResponse.BodyHandlers.ofString(StandardCharsets.UTF_8))
			.orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
			.join();
		int status = response.statusCode();
		List<String> bodies = (status == 200 && request.isStream()) ? events(response.body())
				: List.of(response.body());
		return new Answer(status, bodies.stream().map((body) -> parse(body, status)).toList());
	}

	// An error may follow the events as bare JSON, and then counts as the last of them.
	private static List<String> events(String stream) {
		List<String> events = new ArrayList<>();
		for (String block : stream.replaceFirst("^\ufeff", "").replace("\r\n", "\n").split("\n\n", -1)) {
			events.add(block.lines()
				.filter((line) -> !line.matches("(?s)(event|id|retry)?:.*"))
				.map((line) -> line.startsWith(DATA) ? line.substring(DATA.length()) : line)
				.collect(Collectors.joining("\n"))
				.strip());
		}
		events.removeIf((event) -> event.isEmpty() || event.equals("[DONE]"));
		return events;
	}

	private static JsonNode parse(String body, int status) {
		String problem = "The answer, with the status " + status + ", is not JSON";
		try {
			JsonNode json = Json.MAPPER.readTree(body);
			Assert.state(json.isContainer(), problem);
			return json;
		}
		catch (JacksonException ex) {
			throw new IllegalStateException(problem, ex);
		}
	}

	record Answer(int status, List<JsonNode> bodies) {
	}

}
