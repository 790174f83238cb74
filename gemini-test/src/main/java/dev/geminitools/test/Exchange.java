package dev.geminitools.test;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request and Gemini's answer, as a recording holds them.
 *
 * @param json the backend, model, method, request and status, and the response or chunks
 */
record Exchange(ObjectNode json) {

	private static final List<String> ROUTE = List.of("backend", "model", "method");

	private static final String REQUEST = "request";

	// An exchange that has no answer yet.
	static Exchange of(RecordedRequest request, Secrets secrets, VolatileValues volatileValues) {
		secrets.learnFrom(request);
		return new Exchange(Json.object()
			.put("backend", request.isVertexAi() ? "vertex" : "developer")
			.put("model", secrets.hide(request.model()))
			.put("method", request.isStream() ? "streamGenerateContent" : "generateContent")
			.set(REQUEST, request.body())).normalized(secrets, volatileValues);
	}

	// Hides secrets, masks volatile values and sorts the declarations, because reflection
	// finds an object's tools in an order that changes from run to run.
	Exchange normalized(Secrets secrets, VolatileValues volatileValues) {
		ObjectNode copy = this.json.deepCopy().set(REQUEST, secrets.hide(this.json.path(REQUEST)));
		for (JsonNode tool : Json.list(copy.path(REQUEST), "tools")) {
			if (Json.field(tool, "functionDeclarations") instanceof ArrayNode declarations) {
				List<JsonNode> sorted = declarations.valueStream()
					.sorted(Comparator.comparing((declaration) -> Json.text(declaration, "name")))
					.toList();
				declarations.removeAll().addAll(sorted);
			}
		}
		return new Exchange(copy.set(REQUEST, volatileValues.mask(copy.path(REQUEST))));
	}

	Exchange answered(int status, List<JsonNode> bodies) {
		ObjectNode answered = this.json.deepCopy().put("status", status);
		if (status == 200 && Json.text(this.json, "method").startsWith("stream")) {
			answered.putArray("chunks").addAll(bodies);
		}
		else {
			answered.set("response", bodies.get(0));
		}
		return new Exchange(answered);
	}

	int status() {
		return this.json.path("status").asInt(0);
	}

	JsonNode error() {
		JsonNode response = this.json.path("response");
		return (response.isArray() ? response.path(0) : response).path("error");
	}

	List<Difference> differencesTo(Exchange sent) {
		List<Difference> differences = new ArrayList<>();
		ROUTE.forEach(
				(field) -> differences.addAll(Difference.between(field, this.json.path(field), sent.json.path(field))));
		differences.addAll(Difference.between("$", this.json.path(REQUEST), sent.json.path(REQUEST)));
		return differences;
	}

	Reply reply() {
		if (status() != 200) {
			return Reply.failure(new HttpFailure(status(), "application/json", this.json.path("response").toString()));
		}
		return this.json.has("chunks")
				? Reply.chunks(this.json.get("chunks").valueStream().map(JsonNode::toString).toArray(String[]::new))
				: Reply.json(this.json.path("response").toString());
	}

}
