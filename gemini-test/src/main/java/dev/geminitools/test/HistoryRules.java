package dev.geminitools.test;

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

	private final MediaRules media;

	HistoryRules(JsonNode body, ModelName model, boolean vertexAi) {
		this.body = body;
		this.contents = Json.list(body, "contents");
		this.model = model;
		this.vertexAi = vertexAi;
		this.media = new MediaRules(model, vertexAi);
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
		// With cachedContent, the first content may hold results of calls that are in the
		// cache.
		List<JsonNode> calls = Json.has(this.body, "cachedContent")
				? partsOfKind(this.contents.get(0), "functionResponse") : List.of();
		for (int i = 0; i < this.contents.size(); i++) {
			JsonNode content = this.contents.get(i);
			Rejection.when(!Json.text(content, "role").matches("user|model|"), "Please use a valid role: user, model.");
			checkParts(content, "contents[" + i + "]");
			Rejection.when(this.vertexAi && !isModel(content) && isEmpty(content),
					"Unable to submit request because it must have a text parameter. Add a text parameter and try again.");
			checkResults(calls, content);
			calls = partsOfKind(content, "functionCall");
			Rejection.when(!calls.isEmpty() && !isModel(content), "Function calls belong in a model turn.");
		}
		if (this.model.isGemini3OrNewer()) {
			checkCurrentTurnIsSigned();
		}
		if (this.model.needsFinalUserTurn()) {
			this.contents.stream()
				.filter((content) -> !isEmpty(content))
				.reduce((first, second) -> second)
				.ifPresent(this::checkEnding);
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
			this.media.checkPart(part);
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
		this.media.checkResult(result);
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
		// Gemini 2.0 has been seen to accept a result under another name than its call's.
		Rejection.when(!asked.equals(answered) && this.model.isAtLeast(2, 5),
				"Please ensure that the function responses " + answered + " match the function calls " + asked
						+ " in id and name.");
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
				throw new Rejection(
						Refusal.MISSING_SIGNATURE.message(this.vertexAi) + " Function call `%s`, position %d."
							.formatted(Json.text(Json.field(firstCall, "functionCall"), "name"), i + 1));
			}
		}
	}

	private void checkEnding(JsonNode last) {
		boolean moreAfterResult = Json.list(last, "parts")
			.stream()
			.dropWhile((part) -> !Json.has(part, "functionResponse"))
			.anyMatch((part) -> Json.has(part, "text") || (this.vertexAi && MediaRules.isMedia(part)));
		Rejection.when(isModel(last) || moreAfterResult, Refusal.ENDS_WITH_MODEL_TURN.message(this.vertexAi));
	}

	private static boolean isEmpty(JsonNode content) {
		return Json.list(content, "parts")
			.stream()
			.allMatch((part) -> Json.has(part, "text") && Json.text(part, "text").isEmpty());
	}

	private static boolean isModel(JsonNode content) {
		return Json.text(content, "role").equals("model");
	}

	private static boolean isSigned(JsonNode part) {
		return !Json.text(part, "thoughtSignature").isEmpty();
	}

}
