package dev.geminitools.event;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;

/**
 * An event's JSON members, with those that it keeps back by default.
 */
final class EventDetails {

	private EventDetails() {
	}

	static Object of(GeminiEvent event, List<String> tools) {
		Map<String, @Nullable Object> members = new LinkedHashMap<>();
		members.put("kind", event.kind());
		if (event instanceof GeminiEvent.ToolStarted call && (tools.isEmpty() || tools.contains(call.name()))) {
			members.put("id", call.id());
			members.put("name", call.name());
			members.put("arguments", call.arguments());
			return members;
		}
		if (event instanceof GeminiEvent.ToolFinished call && (tools.isEmpty() || tools.contains(call.name()))) {
			members.put("id", call.id());
			members.put("name", call.name());
			members.put("duration", call.duration());
			members.put("failed", call.failed());
			members.put("result", call.result());
			members.put("error", call.error());
			return members;
		}
		if (event instanceof GeminiEvent.Correction correction && tools.isEmpty()) {
			members.put("reason", correction.reason());
			return members;
		}
		return event;
	}

}
