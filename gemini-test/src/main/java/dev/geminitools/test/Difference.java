package dev.geminitools.test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

import tools.jackson.databind.JsonNode;

/**
 * A place where a request is not the recorded one.
 *
 * @param path the JSON path
 * @param recorded the value in the recording
 * @param sent the value in the request
 */
record Difference(String path, JsonNode recorded, JsonNode sent) {

	private static final int SHOWN = 300;

	static List<Difference> between(String path, JsonNode recorded, JsonNode sent) {
		List<Difference> differences = new ArrayList<>();
		if (recorded.isObject() && sent.isObject()) {
			Stream.concat(recorded.propertyNames().stream(), sent.propertyNames().stream())
				.distinct()
				.forEach(
						(name) -> differences.addAll(between(path + "." + name, recorded.path(name), sent.path(name))));
		}
		else if (recorded.isArray() && sent.isArray()) {
			for (int i = 0; i < Math.max(recorded.size(), sent.size()); i++) {
				differences.addAll(between(path + "[" + i + "]", recorded.path(i), sent.path(i)));
			}
		}
		else if ((recorded.isNumber() && sent.isNumber()) ? recorded.decimalValue().compareTo(sent.decimalValue()) != 0
				: !recorded.equals(sent)) {
			differences.add(new Difference(path, recorded, sent));
		}
		return differences;
	}

	@Override
	public String toString() {
		int common = Arrays.mismatch(this.recorded.toString().toCharArray(), this.sent.toString().toCharArray());
		return this.path + "\n  recorded: " + excerpt(this.recorded, common) + "\n  sent:     "
				+ excerpt(this.sent, common);
	}

	// Shortens a long value to the stretch around the first difference.
	private static String excerpt(JsonNode value, int common) {
		String text = value.isMissingNode() ? "nothing" : value.toString();
		int start = Math.max(0, common - SHOWN / 2);
		int end = Math.min(text.length(), start + SHOWN);
		return ((start > 0) ? "..." : "") + text.substring(start, end) + ((end < text.length()) ? "..." : "");
	}

}
