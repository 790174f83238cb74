package dev.geminitools.autoconfigure;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.util.Assert;

/**
 * Reads {@code gemini-tools.headers}. No message shows a value.
 */
final class GatewayHeaders {

	private static final Log logger = LogFactory.getLog(GatewayHeaders.class);

	// A header's name. A leading number is refused, because it means that the headers
	// were written as a list, whose entries Boot binds under their index.
	private static final Pattern NAME = Pattern.compile("(?!\\d+(-|$))[\\w!#$%&'*+.^`|~-]+");

	private static final Pattern VALUE = Pattern.compile("[\\t -~]*");

	private static final Set<String> SET_BY_HTTP = Set.of("accept-encoding", "content-length", "content-type",
			"transfer-encoding");

	// The SDK joins these headers with its own values only when their names are in lower
	// case.
	private static final Set<String> JOINED = Set.of("user-agent", "x-goog-api-client");

	private GatewayHeaders() {
	}

	// Adds the GEMINI_TOOLS_HEADERS_* variables. Boot binds GEMINI_TOOLS_BASE_URL, but
	// finds a map's keys only under the prefix GEMINITOOLS.
	static Map<String, String> withVariables(Map<String, String> bound, Environment environment) {
		Map<String, String> settings = new LinkedHashMap<>(Binder.get(environment)
			.bind("gemini.tools.headers", Bindable.mapOf(String.class, String.class))
			.orElseGet(Map::of));
		bound.forEach(settings::putIfAbsent);
		return settings;
	}

	// When two keys name the same header, the first wins, since it is from the property
	// source with the higher precedence.
	static Map<String, String> of(Map<String, String> settings, boolean usesCredentials) {
		Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
		settings.forEach((key, value) -> headers.putIfAbsent(name(key), value.strip()));
		headers.forEach((name, value) -> check(name, value, usesCredentials ? "authorization" : "x-goog-api-key"));
		return headers;
	}

	// An environment variable's X_GATEWAY_KEY is bound as x.gateway.key.
	private static String name(String key) {
		String lowerCase = key.toLowerCase(Locale.ROOT);
		return JOINED.contains(lowerCase) ? lowerCase : (key.equals(lowerCase) ? key.replace('.', '-') : key);
	}

	private static void check(String name, String value, String credentialsHeader) {
		String lowerCase = name.toLowerCase(Locale.ROOT);
		Assert.isTrue(NAME.matcher(name).matches(), "each key must be a header's name alone, such as X-Gateway-Key");
		Assert.isTrue(VALUE.matcher(value).matches(), () -> "the value of " + name + " must be one line of ASCII");
		Assert.isTrue(!SET_BY_HTTP.contains(lowerCase), () -> name + " is set by the HTTP client");
		Assert.isTrue(!credentialsHeader.equals(lowerCase),
				() -> name + " carries the credentials from spring.ai.google.genai, so it cannot be set here");
		if (value.contains("${")) {
			logger.warn("gemini-tools.headers." + name + " holds a placeholder whose variable is not set.");
		}
	}

}
