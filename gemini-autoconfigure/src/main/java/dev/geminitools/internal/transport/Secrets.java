package dev.geminitools.internal.transport;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

import okhttp3.Headers;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes a request's key, tokens and header values out of text that may echo them.
 */
final class Secrets {

	private static final Pattern KNOWN_FORMS = Pattern
		.compile("AIza[\\w-]{20,}|ya29\\.[\\w.-]+|(?<=Bearer )[\\w.~+/=-]{8,}|(?<=[?&]key=)[^&\\s\"'\\\\]+");

	private static final Set<String> PUBLIC_HEADERS = Set.of("content-type", "user-agent", "x-goog-api-client",
			"x-goog-user-project", "x-server-timeout", "x-vertex-ai-llm-shared-request-type");

	// Where a built-in tool takes the credentials of another service.
	private static final Set<String> TOOL_CREDENTIALS = Set.of("apiKey", "apiKeyString", "accessToken", "idToken");

	// Hiding a value such as "1" or "true" would garble every message.
	private static final int MIN_VALUE_LENGTH = 6;

	private static final String HIDDEN = "[hidden]";

	private final @Nullable String apiKey;

	private final Headers headers;

	Secrets(@Nullable String apiKey, Headers headers) {
		this.apiKey = apiKey;
		this.headers = headers;
	}

	String hide(String text) {
		String hidden = text;
		for (String value : values()) {
			hidden = hidden.replace(value, HIDDEN);
		}
		return KNOWN_FORMS.matcher(hidden).replaceAll(HIDDEN);
	}

	// Hides header values whatever their length and form.
	String describe(Headers headers) {
		Map<String, String> shown = new TreeMap<>();
		headers.names()
			.forEach((name) -> shown.put(name, isPublic(name) ? String.join(", ", headers.values(name)) : HIDDEN));
		return shown.toString();
	}

	static void hideInTools(JsonNode tools) {
		if (tools instanceof ObjectNode object) {
			for (String name : List.copyOf(object.propertyNames())) {
				if (TOOL_CREDENTIALS.contains(name) || name.equals("headers")) {
					object.put(name, HIDDEN);
				}
				else if (!name.equals("functionDeclarations")) {
					hideInTools(object.path(name));
				}
			}
		}
		else {
			tools.forEach(Secrets::hideInTools);
		}
	}

	private static boolean isPublic(String header) {
		return PUBLIC_HEADERS.contains(header.toLowerCase(Locale.ROOT));
	}

	// Longest first, since one secret may contain another.
	private List<String> values() {
		List<String> values = new ArrayList<>();
		for (int i = 0; i < this.headers.size(); i++) {
			if (!isPublic(this.headers.name(i))) {
				String value = this.headers.value(i);
				values.add(value);
				// A token is also echoed without its scheme.
				values.add(value.substring(value.lastIndexOf(' ') + 1));
			}
		}
		values.removeIf((value) -> value.length() < MIN_VALUE_LENGTH);
		if (StringUtils.hasText(this.apiKey)) {
			values.add(this.apiKey.strip());
		}
		values.sort(Comparator.comparingInt(String::length).reversed());
		return values;
	}

	// Null when the failure or one of its causes would show a secret.
	@Nullable Throwable safe(Throwable failure) {
		Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
		for (Throwable link = failure; link != null && seen.add(link); link = link.getCause()) {
			if (!hide(link.toString()).equals(link.toString())) {
				return null;
			}
		}
		return failure;
	}

}
