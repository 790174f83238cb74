package dev.geminitools.samples.live;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * The Gemini Developer API behind the recording mock, which holds the key. It is sent
 * requests as they are.
 */
final class Server {

	private final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

	private final String baseUrl;

	Server(String baseUrl) {
		this.baseUrl = baseUrl;
	}

	Outcome send(Probe probe) throws InterruptedException {
		try {
			HttpRequest.Builder request = HttpRequest
				.newBuilder(URI.create(this.baseUrl + "/v1beta/models/" + probe.model() + ":generateContent"))
				.timeout(Duration.ofMinutes(2))
				.header("content-type", "application/json")
				.POST(HttpRequest.BodyPublishers.ofString(probe.body()));
			probe.headers().forEach(request::header);
			HttpResponse<String> response = this.http.send(request.build(), HttpResponse.BodyHandlers.ofString());
			JsonNode body = JsonMapper.shared().readTree(response.body());
			String message = body.at("/error/message").asString("");
			// A bad key and an unserved region are 400s too, but say nothing about the
			// request.
			boolean refused = response.statusCode() == 400 && !message.contains("API key")
					&& !"FAILED_PRECONDITION".equals(body.at("/error/status").asString(""));
			if (response.statusCode() == 200) {
				return new Outcome(Kind.ACCEPTED, "", body.findPath("functionCall").path("args"));
			}
			return new Outcome(refused ? Kind.REFUSED : Kind.UNKNOWN, response.statusCode() + " " + message,
					MissingNode.getInstance());
		}
		catch (IOException | JacksonException | IllegalArgumentException ex) {
			return new Outcome(Kind.UNKNOWN, ex.toString(), MissingNode.getInstance());
		}
	}

	enum Kind {

		ACCEPTED, REFUSED, UNKNOWN

	}

	record Outcome(Kind kind, String detail, JsonNode arguments) {

		String describe() {
			return (this.kind != Kind.ACCEPTED) ? "answers " + this.detail : "accepts it";
		}

	}

}
