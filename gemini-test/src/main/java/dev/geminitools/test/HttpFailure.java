package dev.geminitools.test;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

import tools.jackson.databind.node.ObjectNode;

/**
 * An HTTP response that holds no answer from the model.
 *
 * @param status the HTTP status
 * @param contentType the media type
 * @param text the body
 */
record HttpFailure(int status, String contentType, String text) implements Failure {

	@Override
	public HttpFailure answering(RecordedRequest request) {
		return this;
	}

	static HttpFailure of(int status, String message, ObjectNode... details) {
		ObjectNode body = Json.object();
		ObjectNode error = body.putObject("error").put("code", status).put("message", message);
		error.put("status", switch (status) {
			case 400 -> "INVALID_ARGUMENT";
			case 401 -> "UNAUTHENTICATED";
			case 403 -> "PERMISSION_DENIED";
			case 404 -> "NOT_FOUND";
			case 408, 504 -> "DEADLINE_EXCEEDED";
			case 429 -> "RESOURCE_EXHAUSTED";
			case 499 -> "CANCELLED";
			case 500 -> "INTERNAL";
			case 502, 503 -> "UNAVAILABLE";
			default -> "UNKNOWN";
		});
		if (details.length > 0) {
			error.putArray("details").addAll(List.of(details));
		}
		return new HttpFailure(status, "application/json", body.toPrettyString());
	}

	static HttpFailure quotaExceeded(String quotaId, Duration retryDelay) {
		ObjectNode quota = Json.object().put("@type", "type.googleapis.com/google.rpc.QuotaFailure");
		quota.putArray("violations").addObject().put("quotaId", quotaId);
		ObjectNode retry = Json.object()
			.put("@type", "type.googleapis.com/google.rpc.RetryInfo")
			.put("retryDelay", BigDecimal.valueOf(retryDelay.toNanos(), 9).stripTrailingZeros().toPlainString() + "s");
		return of(429, "You exceeded your current quota.", quota, retry);
	}

}
