package dev.geminitools.chat;

import java.util.Set;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;

/**
 * Logs once for each model that Gemini has announced its end.
 */
final class RetirementNotices {

	private static final Log logger = LogFactory.getLog(RetirementNotices.class);

	private static final Set<String> LAST_STAGES = Set.of("LEGACY", "DEPRECATED", "RETIRED");

	private static final int MAX_MODELS = 256;

	private final Cache<String, Boolean> logged = CacheBuilder.newBuilder().maximumSize(MAX_MODELS).build();

	void read(String model, JsonNode status) {
		String stage = Json.string(status, "modelStage");
		String time = Json.string(status, "retirementTime");
		if ((LAST_STAGES.contains(stage) || !time.isEmpty()) && this.logged.asMap().putIfAbsent(model, true) == null) {
			logger.warn(
					("Gemini says that model '" + model + "' " + (time.isEmpty() ? "is " + stage : "retires at " + time)
							+ ". Move to a newer one. " + Json.string(status, "message"))
						.strip());
		}
	}

}
