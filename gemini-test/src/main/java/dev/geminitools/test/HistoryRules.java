package dev.geminitools.test;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

import tools.jackson.databind.JsonNode;

/**
 * Checks a request's contents: roles, parts, calls and their results, and signatures.
 */
final class HistoryRules {

	private static final List<String> DATA_FIELDS = List.of("text", "functionCall", "functionResponse", "inlineData",
			"fileData", "executableCode", "codeExecutionResult", "toolCall", "toolResponse");

	private final JsonNode body;

	private final List<JsonNode> contents;

	private final ModelName model;

	private final boolean vertexAi;

	HistoryRules(JsonNode body, ModelName model, boolean vertexAi) {
		this.body = body;
		this.contents = Json.list(body, "contents");
		this.model = model;
		this.vertexAi = vertexAi;
	}

	static List<JsonNode> partsOfKind(JsonNode content, String kind) {
		return Json.list(content, "parts")
			.stream()
			.filter((part) -> Json.has(part, kind))
			.map((part) -> Json.field(part, kind))
			.toList();
	}

	void check() {
		Rejection.when(this.contents.isEmpty(), "* GenerateContentRequest.contents: contents is not specified");
		JsonNode instruction = Json.field(this.body, "systemInstruction");
		Rejection.when(instruction.isArray(), "Invalid JSON payload received. Unknown name \"systemInstruction\": "
				+ "Proto field is not repeating, cannot start list.");
		if (instruction.isObject()) {
			checkParts(instruction, "system_instruction");
		}
		List<JsonNode> calls = List.of();
		for (int i = 0; i < this.contents.size(); i++) {
			JsonNode content = this.contents.get(i);
			Rejection.when(!Json.text(content, "role").matches("user|model|"), "Please use a valid role: user, model.");
			checkParts(content, "contents[" + i + "]");
			checkResults(calls, content);
			calls = partsOfKind(content, "functionCall");
			Rejection.when(!calls.isEmpty() && !isModel(content), "Function calls belong in a model turn.");
		}
		if (this.model.isGemini3OrNewer()) {
			checkCurrentTurnIsSigned();
		}
		if (this.model.isAtLeast(3, 6)) {
			checkEnding(this.contents.get(this.contents.size() - 1));
		}
	}

	private void checkParts(JsonNode content, String path) {
		List<JsonNode> parts = Json.list(content, "parts");
		Rejection.when(parts.isEmpty(),
				"* GenerateContentRequest." + path + ".parts: contents.parts must not be empty.");
		for (int i = 0; i < parts.size(); i++) {
			JsonNode part = parts.get(i);
			String at = path + ".parts[" + i + "]";
			Rejection.when(DATA_FIELDS.stream().filter((field) -> Json.has(part, field)).count() != 1,
					"* GenerateContentRequest." + at
							+ ".data: required oneof field 'data' must have one initialized field");
			for (String kind : List.of("toolCall", "toolResponse")) {
				if (this.vertexAi && Json.has(part, kind)) {
					throw Rejection.unknownName(kind, at);
				}
			}
			if (Json.has(part, "functionResponse")) {
				checkResult(Json.field(part, "functionResponse"), at + ".function_response.response");
			}
			if (isSigned(part)) {
				byte[] signature = Signatures.decode(Json.text(part, "thoughtSignature"), at);
				Rejection.when(
						this.model.verifiesSignatures() && Signatures.isInvalid(signature,
								Json.text(Json.field(part, "functionCall"), "id"), this.vertexAi),
						"Invalid thought signature.");
			}
		}
	}

	private void checkResult(JsonNode result, String path) {
		JsonNode response = result.path("response");
		Rejection.when(!response.isObject(),
				"Invalid value at '" + path + "' (type.googleapis.com/google.protobuf.Struct): must be an object.");
		List<JsonNode> media = new ArrayList<>(result.path("parts").findValues("displayName"));
		media.addAll(result.path("parts").findValues("display_name"));
		for (JsonNode reference : response.findValues("$ref")) {
			Rejection.when(!media.contains(reference), "The referenced name " + reference
					+ " in function_response.response does not match to a display_name in the function_response.parts.");
		}
	}

	private void checkResults(List<JsonNode> calls, JsonNode content) {
		List<JsonNode> results = partsOfKind(content, "functionResponse");
		Rejection.when(!results.isEmpty() && (calls.isEmpty() || isModel(content)),
				"Please ensure that function response turn comes immediately after a function call turn.");
		Rejection.when(results.size() != calls.size(),
				"Please ensure that the number of function response parts is equal to the number of "
						+ "function call parts of the function call turn.");
		List<String> asked = identities(calls);
		List<String> answered = identities(results);
		Rejection.when(!asked.equals(answered), "Please ensure that the function responses " + answered
				+ " match the function calls " + asked + " in id and name.");
	}

	// The sort is stable: results with ids may be reordered, those without may not.
	private static List<String> identities(List<JsonNode> callsOrResults) {
		return callsOrResults.stream()
			.sorted(Comparator.comparing((node) -> Json.text(node, "id")))
			.map((node) -> (Json.text(node, "name") + " " + Json.text(node, "id")).strip())
			.toList();
	}

	private void checkCurrentTurnIsSigned() {
		for (int i = this.contents.size() - 1; i >= 0; i--) {
			JsonNode content = this.contents.get(i);
			if (!isModel(content) && partsOfKind(content, "functionResponse").isEmpty()) {
				return;
			}
			JsonNode firstCall = Json.list(content, "parts")
				.stream()
				.filter((part) -> Json.has(part, "functionCall"))
				.findFirst()
				.orElse(null);
			if (firstCall != null && !isSigned(firstCall)) {
				throw new Rejection("Function call is missing a thought_signature in functionCall parts. "
						+ "Function call `%s`, position %d."
							.formatted(Json.text(Json.field(firstCall, "functionCall"), "name"), i + 1));
			}
		}
	}

	private void checkEnding(JsonNode last) {
		boolean textAfterResult = Json.list(last, "parts")
			.stream()
			.dropWhile((part) -> !Json.has(part, "functionResponse"))
			.anyMatch((part) -> Json.has(part, "text"));
		Rejection.when(isModel(last) || textAfterResult, "Requests ending with a model turn are not supported.");
	}

	private static boolean isModel(JsonNode content) {
		return Json.text(content, "role").equals("model");
	}

	private static boolean isSigned(JsonNode part) {
		return !Json.text(part, "thoughtSignature").isEmpty();
	}

}
