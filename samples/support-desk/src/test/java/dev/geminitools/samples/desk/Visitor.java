package dev.geminitools.samples.desk;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Uses the API as the page does, with cookies of its own.
 */
record Visitor(HttpClient http, int port, String conversation) {

	static Visitor arriveAt(int port) {
		Visitor stranger = new Visitor(HttpClient.newBuilder().cookieHandler(new CookieManager()).build(), port, "");
		return stranger.in("/" + stranger.post("", Map.of("text", "Hello")).join().json().asString());
	}

	Visitor at(int otherPort) {
		return new Visitor(this.http, otherPort, this.conversation);
	}

	Visitor in(String otherConversation) {
		return new Visitor(this.http, this.port, otherConversation);
	}

	CompletableFuture<Response> startAsking(String text) {
		return post("/messages", Map.of("text", text));
	}

	Response ask(String text) {
		return startAsking(text).join();
	}

	CompletableFuture<Response> decide(String approval, boolean approved) {
		return post("/approvals/" + approval, Map.of("approved", approved));
	}

	Response stop() {
		return post("/stop", Map.of()).join();
	}

	Response read() {
		return send(request("")).join();
	}

	String approval() {
		JsonNode approval = read().json().get("approval");
		assertThat(approval.isString()).as("An approval waits in %s", read()).isTrue();
		return approval.asString();
	}

	List<String> storedKinds() {
		return read().json().get("events").valueStream().map((event) -> event.get("kind").asString()).toList();
	}

	CompletableFuture<Response> post(String path, Object body) {
		return send(request(path).header("Content-Type", "application/json")
			.POST(HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body))));
	}

	private HttpRequest.Builder request(String path) {
		return HttpRequest
			.newBuilder(URI.create("http://127.0.0.1:" + this.port + "/conversations" + this.conversation + path));
	}

	private CompletableFuture<Response> send(HttpRequest.Builder request) {
		return this.http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
			.thenApply((response) -> new Response(response.statusCode(), response.body()));
	}

	record Response(int status, String body) {

		JsonNode json() {
			return JsonMapper.shared().readTree(this.body);
		}

		List<JsonNode> events() {
			assertThat(this.status).as(this.body).isEqualTo(200);
			return this.body.lines()
				.filter((line) -> line.startsWith("data:"))
				.map((line) -> JsonMapper.shared().readTree(line.substring("data:".length())))
				.toList();
		}

		List<String> kinds() {
			return events().stream().map((event) -> event.get("kind").asString()).toList();
		}

		JsonNode first(String kind) {
			assertThat(kinds()).contains(kind);
			return events().get(kinds().indexOf(kind));
		}

	}

}
