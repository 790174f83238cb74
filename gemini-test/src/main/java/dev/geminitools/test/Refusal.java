package dev.geminitools.test;

/**
 * A refusal that a test can script, in the words of the request's backend.
 *
 * @since 0.1.0
 * @see Reply#refusal(Refusal)
 */
public enum Refusal {

	/** A schema has too many limits, enum values or optional properties. */
	TOO_MANY_STATES("The specified schema produces a constraint that has too many states for serving."),

	/** A schema has too many alternatives. */
	TOO_MUCH_BRANCHING("The specified schema produces a constraint that has too much branching for serving."),

	/** A 400 that names no cause. */
	INVALID_ARGUMENT("Request contains an invalid argument."),

	/** A thought signature was altered, or comes from the other backend. */
	CORRUPTED_SIGNATURE("Corrupted thought signature.", "Invalid thought signature."),

	/** A call of the current turn has no thought signature. */
	MISSING_SIGNATURE("Function call is missing a thought_signature in functionCall parts."),

	/** The request does not end with a user's turn. */
	ENDS_WITH_MODEL_TURN("Requests ending with a model turn are not supported."),

	/** The model takes no media inside a function response. */
	MEDIA_IN_FUNCTION_RESPONSE("Multimodal function responses are not supported for this model.",
			"`function_response.parts` is not supported for this model."),

	/** The prompt is larger than the model's context window. */
	TOO_MANY_TOKENS("The input token count (1250000) exceeds the maximum number of tokens allowed (1048576)."),

	/** The key is wrong, which Gemini reports as a 400. */
	INVALID_API_KEY("API key not valid. Please pass a valid API key."),

	/** The project has spent what it may this month: a 429 that waiting does not cure. */
	SPENDING_CAP("Your project has exceeded its monthly spending cap."),

	/** The server gave up on the request, though the client did not: a 499. */
	CANCELLED("The operation was cancelled."),

	/** The cached content is gone: a 403, or a 400 on Vertex AI. */
	CACHE_NOT_FOUND("CachedContent not found (or permission denied)", "Cache content %s is expired."),

	/** The model does not exist: a 404. */
	UNKNOWN_MODEL("models/%s is not found for API version v1beta, or is not supported for generateContent.",
			"Publisher Model `%s` was not found.");

	private final String developerMessage;

	private final String vertexAiMessage;

	Refusal(String message) {
		this(message, message);
	}

	Refusal(String developerMessage, String vertexAiMessage) {
		this.developerMessage = developerMessage;
		this.vertexAiMessage = vertexAiMessage;
	}

	String message(boolean vertexAi) {
		return vertexAi ? this.vertexAiMessage : this.developerMessage;
	}

	HttpFailure answering(RecordedRequest request) {
		String message = message(request.isVertexAi());
		return switch (this) {
			case INVALID_API_KEY -> HttpFailure.of(400, message,
					Json.object()
						.put("@type", "type.googleapis.com/google.rpc.ErrorInfo")
						.put("reason", "API_KEY_INVALID")
						.put("domain", "googleapis.com"));
			case CACHE_NOT_FOUND -> HttpFailure.of(request.isVertexAi() ? 400 : 403,
					message.formatted(Json.text(request.body(), "cachedContent").replaceFirst(".*/", "")));
			case SPENDING_CAP -> HttpFailure.of(429, message);
			case CANCELLED -> HttpFailure.of(499, message);
			case UNKNOWN_MODEL -> HttpFailure.of(404, message.formatted(request.model()));
			default -> HttpFailure.of(400, message);
		};
	}

}
