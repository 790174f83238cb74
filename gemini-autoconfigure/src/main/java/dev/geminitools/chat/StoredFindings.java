package dev.geminitools.chat;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Findings as a message's metadata keeps them: one versioned JSON string.
 *
 * @param findings the findings
 * @param wholeLoop whether they cover every round up to this one. If not, they are this
 * round's, less the thoughts that its stored turn holds
 */
record StoredFindings(Findings findings, boolean wholeLoop) {

	static final String METADATA_KEY = "geminiFindings";

	private static final int VERSION = 2;

	private static final StoredFindings NONE = new StoredFindings(Findings.NONE, false);

	private static final ObjectReader READER = Json.MAPPER.readerFor(Findings.class)
		.with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

	private static final Log logger = LogFactory.getLog(StoredFindings.class);

	static StoredFindings from(@Nullable Object metadata) {
		if (!(metadata instanceof String stored)) {
			return NONE;
		}
		try {
			if (Json.MAPPER.readTree(stored) instanceof ObjectNode json
					&& migrated(json).path("version").intValue(0) == VERSION) {
				return new StoredFindings(READER.readValue(json), json.required("wholeLoop").booleanValue());
			}
		}
		catch (JacksonException ex) {
			logger.debug("Unreadable findings", ex);
		}
		logger.warn("A message's '" + METADATA_KEY + "' metadata is damaged or of a newer version, and is left out.");
		return NONE;
	}

	// In version 1, every message repeated the findings of the rounds before it.
	private static ObjectNode migrated(ObjectNode json) {
		if (json.path("version").intValue(0) == 1) {
			json.put("version", VERSION).put("wholeLoop", true);
			json.putArray("citations");
			json.putArray("safetyRatings");
		}
		return json;
	}

	String toMetadata() {
		ObjectNode findings = Json.MAPPER.valueToTree(this.findings);
		return Json.write(Json.object().put("version", VERSION).put("wholeLoop", this.wholeLoop).setAll(findings));
	}

}
