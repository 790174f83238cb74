package dev.geminitools.test;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Hides keys, access tokens and project ids: those that it is told, those of a request's
 * own address and headers, and whatever has the shape or the place of one.
 */
final class Secrets {

	private static final String MASK = "[hidden]";

	// Shorter values are not hidden: they are placeholders such as "test", which also
	// occur as ordinary words.
	private static final int SHORTEST_PROJECT = 6;

	private static final int SHORTEST_CREDENTIAL = 16;

	private static final Pattern PROJECT = Pattern.compile("projects/([\\w.:-]+)/locations/");

	private static final Pattern SHAPES = Pattern.compile(String.join("|", "(?<![\\w+-])AIza[\\w-]{35}(?![\\w+-])",
			"\\b(ya29|AQ)\\.[\\w.-]{20,}", "(?<=Bearer )[\\w.~+/=-]{16,}", "(?<=projects/)[\\w.:-]+(?=/locations/)",
			"(?<=\\b[Pp]roject(s/|_number:|[ =]))\\d{9,}"));

	private static final Pattern PLACES = Pattern.compile(
			"\\$\\.tools(?!.*function_?Declarations)" + ".*\\.(headers\\..*|api_?Key(_?String)?|(access|id)_?Token)"
					+ "|\\$(\\[0])?\\.error\\.details\\[\\d+]\\.metadata\\.(consumer|containerInfo)",
			Pattern.CASE_INSENSITIVE);

	private final Set<String> keys = ConcurrentHashMap.newKeySet();

	private final Set<String> projects = ConcurrentHashMap.newKeySet();

	Secrets(String project) {
		addProject(project.strip());
	}

	void addKey(String key) {
		this.keys.add(key);
	}

	void learnFrom(RecordedRequest request) {
		PROJECT.matcher(request.path()).results().forEach((match) -> addProject(match.group(1)));
		PROJECT.matcher(request.rawBody()).results().forEach((match) -> addProject(match.group(1)));
		addProject(Objects.toString(request.header("x-goog-user-project"), ""));
		for (String header : List.of("x-goog-api-key", "Authorization")) {
			String credential = Objects.toString(request.header(header), "").replaceFirst("^\\w+ ", "");
			if (credential.length() >= SHORTEST_CREDENTIAL) {
				addKey(credential);
			}
		}
	}

	JsonNode hide(JsonNode json) {
		return Json.rewrite(json, (path, value) -> {
			if (value.isObject()) {
				ObjectNode renamed = Json.object();
				value.forEachEntry((name, child) -> renamed.set(hide(name), child));
				return renamed;
			}
			return value.isString()
					? StringNode.valueOf(PLACES.matcher(path).matches() ? MASK : hide(value.stringValue())) : value;
		});
	}

	String hide(String text) {
		for (String key : this.keys) {
			text = text.replace(key, MASK);
		}
		for (String project : this.projects) {
			text = text.replaceAll("(?<![A-Za-z0-9])" + Pattern.quote(project) + "(?![A-Za-z0-9])", MASK);
		}
		return SHAPES.matcher(text).replaceAll(MASK);
	}

	private void addProject(String project) {
		if (project.length() >= SHORTEST_PROJECT) {
			this.projects.add(project);
		}
	}

}
