package dev.geminitools.test;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

import tools.jackson.databind.JsonNode;

/**
 * Checks media, in ordinary parts and inside function responses.
 */
final class MediaRules {

	private static final Set<String> RESULT_TYPES = Set.of("image/png", "image/jpeg", "image/webp", "application/pdf",
			"text/plain");

	private static final Pattern DEVELOPER_RESULT_TYPES = Pattern.compile(
			"(audio/|video/|application/vnd\\.(ms-|openxmlformats-officedocument\\.))[\\w.+-]+|application/msword");

	// The image and application types that Vertex AI does not list as supported.
	private static final Pattern NOT_ON_VERTEX_AI = Pattern
		.compile("image/(?!(png|jpeg|webp|heic|heif)$).*|application/(?!pdf$).*");

	private final ModelName model;

	private final boolean vertexAi;

	MediaRules(ModelName model, boolean vertexAi) {
		this.model = model;
		this.vertexAi = vertexAi;
	}

	static boolean isMedia(JsonNode part) {
		return Json.has(part, "inlineData") || Json.has(part, "fileData");
	}

	void checkPart(JsonNode part) {
		String type = Json.text(mediaOf(part), "mimeType");
		// Raw audio states its sample rate as a parameter.
		Rejection.when(type.contains(";") && !type.startsWith("audio/"), "Unsupported MIME type: " + type);
		Rejection.when(this.vertexAi && NOT_ON_VERTEX_AI.matcher(type).matches(), "Unsupported MIME type: " + type);
		checkAddress(mediaOf(part));
	}

	void checkResult(JsonNode result) {
		List<JsonNode> parts = Json.list(result, "parts");
		Rejection.when(!parts.isEmpty() && !this.model.isGemini3OrNewer(),
				Refusal.MEDIA_IN_FUNCTION_RESPONSE.message(this.vertexAi));
		Set<String> names = new HashSet<>();
		for (JsonNode part : parts) {
			JsonNode media = mediaOf(part);
			checkInsideResult(media);
			String name = Json.text(media, "displayName");
			Rejection.when(!name.isEmpty() && !names.add(name),
					"The display_name `" + name + "` is not unique in the function_response.parts.");
		}
		Set<JsonNode> references = new HashSet<>();
		for (JsonNode reference : result.path("response").findValues("$ref")) {
			String subject = "The referenced name " + reference + " in function_response.response ";
			Rejection.when(!names.contains(reference.stringValue("")),
					subject + "does not match to a display_name in the function_response.parts.");
			Rejection.when(!references.add(reference), subject + "is used more than once.");
		}
	}

	private void checkInsideResult(JsonNode media) {
		String type = Json.text(media, "mimeType");
		boolean supported = type.isEmpty() || RESULT_TYPES.contains(type)
				|| (!this.vertexAi && DEVELOPER_RESULT_TYPES.matcher(type).matches());
		Rejection.when(!supported, "the mime_type: " + type + " is not supported in `function_response.parts`");
		Rejection.when(this.vertexAi && Json.text(media, "fileUri").startsWith("http"),
				"Cannot fetch content from the provided URL. Please ensure the URL is valid and accessible by Vertex AI.");
		checkAddress(media);
	}

	private void checkAddress(JsonNode media) {
		Rejection.when(!this.vertexAi && Json.text(media, "fileUri").startsWith("gs://"),
				"Referencing Google Cloud Storage files directly is not supported.");
	}

	private static JsonNode mediaOf(JsonNode part) {
		return Json.field(part, Json.has(part, "inlineData") ? "inlineData" : "fileData");
	}

}
