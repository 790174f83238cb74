package dev.geminitools.internal.history;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * The errors and media of a message's tool results, kept in its metadata as one versioned
 * JSON string so that any chat memory can store them.
 */
final class StoredResults {

	static final String METADATA_KEY = "geminiToolResults";

	private static final Log logger = LogFactory.getLog(StoredResults.class);

	private static final int VERSION = 1;

	private StoredResults() {
	}

	static Map<String, Object> addTo(Map<String, Object> metadata, List<ToolResult> results) {
		Map<String, Object> all = new HashMap<>(metadata);
		all.remove(METADATA_KEY);
		if (!results.stream().allMatch(ToolResult::isPlain)) {
			ObjectNode json = Json.object().put("version", VERSION);
			json.set("results", Json.array(results.stream().map(StoredResults::toJson).toList()));
			all.put(METADATA_KEY, new String(Json.MAPPER.writeValueAsBytes(json), StandardCharsets.UTF_8));
		}
		return all;
	}

	private static JsonNode toJson(ToolResult result) {
		ObjectNode json = Json.object().put("id", result.id()).put("name", result.name());
		if (result.error()) {
			json.put("error", true);
		}
		for (Media media : result.media()) {
			ObjectNode entry = json.withArrayProperty("media").addObject();
			entry.put("mimeType", media.getMimeType().toString());
			if (media.getData() instanceof byte[] bytes) {
				entry.put("data", bytes);
			}
			else {
				entry.put("uri", media.getData().toString());
			}
		}
		return json;
	}

	// The application may have dropped or reordered results, so they pair by id and name.
	// What the parts of a message say wins.
	static List<ToolResult> restore(List<ToolResult> results, Map<String, Object> metadata) {
		if (!(metadata.get(METADATA_KEY) instanceof String stored) || !results.stream().allMatch(ToolResult::isPlain)) {
			return results;
		}
		List<ToolResult> unused = new ArrayList<>(read(stored));
		return results.stream().map((result) -> restore(result, unused)).toList();
	}

	private static ToolResult restore(ToolResult result, List<ToolResult> unused) {
		for (int i = 0; i < unused.size(); i++) {
			if (unused.get(i).id().equals(result.id()) && unused.get(i).name().equals(result.name())) {
				ToolResult stored = unused.remove(i);
				return new ToolResult(result.id(), result.name(), result.text(), stored.error(), stored.media());
			}
		}
		return result;
	}

	private static List<ToolResult> read(String stored) {
		try {
			JsonNode json = Json.MAPPER.readTree(stored);
			if (json.path("version").intValue(0) == VERSION) {
				return json.required("results").valueStream().map(StoredResults::result).toList();
			}
		}
		catch (JacksonException | IllegalArgumentException ex) {
			logger.debug("Unreadable tool results", ex);
		}
		logger.warn("A message's '" + METADATA_KEY
				+ "' metadata is damaged or of a newer version, so only the text of its results is sent.");
		return List.of();
	}

	private static ToolResult result(JsonNode json) {
		return new ToolResult(Json.string(json, "id"), Json.string(json, "name"), "",
				json.path("error").booleanValue(false),
				json.path("media").valueStream().map(StoredResults::media).toList());
	}

	private static Media media(JsonNode json) {
		Media.Builder media = Media.builder().mimeType(MimeType.valueOf(Json.string(json, "mimeType")));
		return (json.has("data") ? media.data(Base64.getDecoder().decode(TurnRules.string(json, "data")))
				: media.data(TurnRules.string(json, "uri")))
			.build();
	}

}
