package dev.geminitools.test;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Issues and verifies continuation tokens. A token carries all that its check needs, so
 * the server stores nothing. A token without this class's {@code MARK} is accepted.
 */
final class Continuations {

	static final String TOKEN = "continuationToken";

	private static final String LIMIT = "maxOutputTokens";

	private static final String CONFIG = "generationConfig";

	private static final String MARK = "mock-continuation:";

	// These bytes encode differently in the two base64 alphabets, so that a token tests
	// how a client handles both.
	private static final String END = "\uffff\uffff";

	private static final Pattern ISSUED = Pattern
		.compile(MARK + "(?<request>-?\\d+):(?<used>\\d{1,10}):(?<name>.*)" + END, Pattern.DOTALL);

	private Continuations() {
	}

	static String issue(String name, RecordedRequest request, boolean limitReached) {
		long used = limitReached ? limitOf(request.body()) : 0;
		String token = MARK + fingerprint(request.body(), request.servedModel()) + ":" + used + ":" + name + END;
		return Base64.getEncoder().encodeToString(token.getBytes(StandardCharsets.UTF_8));
	}

	static @Nullable String nameIn(JsonNode body) {
		if (!Json.has(body, TOKEN)) {
			return null;
		}
		Matcher issued = ISSUED.matcher(decode(body));
		return issued.matches() ? issued.group("name") : Json.text(body, TOKEN);
	}

	static void check(JsonNode body, ModelName model, boolean vertexAi, String path) {
		if (Json.has(Json.field(body, CONFIG), TOKEN)) {
			throw Rejection.unknownName(TOKEN, "generation_config");
		}
		if (!Json.has(body, TOKEN)) {
			return;
		}
		Rejection.when(vertexAi && path.contains("/v1/"),
				"Invalid JSON payload received. Unknown name \"" + TOKEN + "\": Cannot find field. It needs v1beta1.");
		String token = decode(body);
		if (token.startsWith(MARK)) {
			Matcher issued = ISSUED.matcher(token);
			Rejection.when(!issued.matches(), "Invalid continuation token.");
			Rejection.when(!issued.group("request").equals(fingerprint(body, model)),
					"The continuation token belongs to another request. Send the same request with the token, "
							+ "and without the partial output.");
			Rejection.when(limitOf(body) <= Long.parseLong(issued.group("used")),
					"Continuation token has already used output tokens up to max_output_tokens.");
		}
	}

	private static String decode(JsonNode body) {
		try {
			return new String(Json.bytes(Json.text(body, TOKEN)), StandardCharsets.UTF_8);
		}
		catch (IllegalArgumentException ex) {
			return "";
		}
	}

	private static int limitOf(JsonNode body) {
		int limit = Json.field(Json.field(body, CONFIG), LIMIT).asInt(0);
		return (limit > 0) ? limit : Integer.MAX_VALUE;
	}

	// Only the token and the output limit may differ from hop to hop.
	private static String fingerprint(JsonNode body, ModelName model) {
		return Integer.toString(
				List.of(model.name(), without(without(body, TOKEN), CONFIG), without(Json.field(body, CONFIG), LIMIT))
					.hashCode());
	}

	private static ObjectNode without(JsonNode node, String field) {
		ObjectNode rest = Json.object();
		node.forEachEntry(rest::set);
		return rest.remove(List.of(field, Json.snakeCase(field)));
	}

}
