package dev.geminitools.internal.history;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.ObjectReader;

import dev.geminitools.internal.support.Json;

/**
 * Turns what a tool returned into a function response, without losing any of it.
 */
final class ResultJson {

	private static final String RESULT = "result";

	private static final ObjectReader STRICT = Json.MAPPER.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

	private ResultJson() {
	}

	static byte[] encode(ToolResult result, HistoryCache cache) {
		if (result.error()) {
			return Json.bytes(Parts.error(result.text()));
		}
		byte[] json = cache.get(result.text(), byte[].class);
		if (json == null) {
			json = encode(result.text());
			cache.put(result.text(), json, json.length);
		}
		return json;
	}

	// JSON is embedded as it was written, so every digit and null survives.
	private static byte[] encode(String result) {
		JsonToken kind = kindOfWholeJson(result);
		if (kind == null) {
			return Json.bytes(Json.object().put(RESULT, result));
		}
		return Content.utf8((kind != JsonToken.START_OBJECT) ? "{\"" + RESULT + "\":" + result + "}" : result);
	}

	// Null for what has to travel as text. That includes JSON with a "$ref" key, which
	// Gemini takes for a reference to media.
	private static @Nullable JsonToken kindOfWholeJson(String text) {
		if (!mayBeJson(text)) {
			return null;
		}
		try (JsonParser parser = STRICT.createParser(text)) {
			JsonToken first = parser.nextToken();
			while (!parser.streamReadContext().inRoot()) {
				if (parser.nextToken() == JsonToken.PROPERTY_NAME && "$ref".equals(parser.currentName())) {
					return null;
				}
			}
			return (parser.nextToken() != null) ? null : first;
		}
		catch (JacksonException ex) {
			return null;
		}
	}

	// Spares most prose the cost of an exception.
	private static boolean mayBeJson(String text) {
		return !text.isEmpty() && "{[\"-0123456789tfn \t\r\n".indexOf(text.charAt(0)) >= 0;
	}

}
