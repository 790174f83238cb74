package dev.geminitools.test;

import java.util.Map;

import tools.jackson.databind.JsonNode;

/**
 * Checks how a request asks to be served: its size, its deadline and its service tier.
 */
final class ServingRules {

	private static final int MIN_DEADLINE_SECONDS = 10;

	private static final int DEVELOPER_MAX_BYTES = 100 * 1024 * 1024;

	private static final int VERTEX_AI_MAX_BYTES = 500 * 1024 * 1024;

	private ServingRules() {
	}

	static void check(JsonNode body, Map<String, String> headers, boolean vertexAi) {
		int limit = vertexAi ? VERTEX_AI_MAX_BYTES : DEVELOPER_MAX_BYTES;
		Rejection.when(number(headers, "content-length") > limit,
				"Request payload size exceeds the limit: " + limit + " bytes.");
		if (vertexAi) {
			Rejection.when(Json.has(body, "serviceTier"),
					"Invalid value at 'service_tier', " + Json.field(body, "serviceTier"));
			String tier = headers.getOrDefault("x-vertex-ai-llm-shared-request-type", "flex");
			Rejection.when(!tier.matches("flex|priority"),
					"X-Vertex-AI-LLM-Shared-Request-Type must be flex or priority, not " + tier);
		}
		else {
			long deadline = number(headers, "x-server-timeout");
			Rejection.when(deadline >= 0 && deadline < MIN_DEADLINE_SECONDS, "Manually set deadline " + deadline
					+ "s is too short. Minimum allowed deadline is " + MIN_DEADLINE_SECONDS + "s.");
		}
	}

	// Negative for a header that is missing or holds no whole number.
	private static long number(Map<String, String> headers, String name) {
		String value = headers.getOrDefault(name, "");
		return value.matches("\\d{1,18}") ? Long.parseLong(value) : -1;
	}

}
