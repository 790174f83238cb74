package dev.geminitools.test;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

import tools.jackson.databind.JsonNode;

/**
 * Posts JSON in which single quotes stand for double ones, to see the answer as it is.
 */
final class Http {

	static final String HELLO = "{'contents':[" + Requests.HELLO + "]}";

	static final String CALL = "/v1beta/models/gemini-4-argon:generateContent";

	static final String STREAM = "/v1beta/models/gemini-4-argon:streamGenerateContent?alt=sse";

	static final String VERTEX_AI = "/v1beta1/publishers/google/models/gemini-4-argon:generateContent";

	private static final HttpClient CLIENT = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

	private Http() {
	}

	static HttpResponse<String> post(MockGeminiServer server, String path, String body) {
		return post(server, path, body, HttpResponse.BodyHandlers.ofString());
	}

	static <T> HttpResponse<T> post(MockGeminiServer server, String path, String body,
			HttpResponse.BodyHandler<T> handler) {
		return CLIENT
			.sendAsync(HttpRequest.newBuilder(URI.create(server.baseUrl() + path))
				.POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
				.build(), handler)
			.join();
	}

	static JsonNode json(MockGeminiServer server, String path, String body) {
		return Json.MAPPER.readTree(post(server, path, body).body());
	}

	static List<JsonNode> events(MockGeminiServer server, String body) {
		return post(server, STREAM, body).body()
			.lines()
			.filter((line) -> !line.isEmpty())
			.map((line) -> Json.MAPPER.readTree(line.substring("data: ".length())))
			.toList();
	}

}
