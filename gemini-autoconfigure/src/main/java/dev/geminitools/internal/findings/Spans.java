package dev.geminitools.internal.findings;

import java.nio.charset.StandardCharsets;
import java.util.List;

import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiResponse.Source;
import dev.geminitools.chat.GeminiResponse.Span;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.support.Json;

/**
 * Turns Gemini's byte offsets into offsets in a Java string.
 */
final class Spans {

	private Spans() {
	}

	// Gemini counts offsets from the start of a part, or in a stream from the start of
	// the whole text, and may omit the part's index. So the segment's quoted text
	// decides.
	static Span of(JsonNode segment, List<Source> sources, List<JsonNode> parts, boolean streamed) {
		String text = Parts.answerText(parts);
		int partIndex = streamed ? 0 : Math.max(0, Math.min(segment.path("partIndex").intValue(0), parts.size()));
		int base = Parts.answerText(parts.subList(0, partIndex)).length();
		byte[] bytes = text.substring(base).getBytes(StandardCharsets.UTF_8);
		int start = base + characters(bytes, segment.path("startIndex").intValue(0));
		int end = Math.min(text.length(), base + characters(bytes, segment.path("endIndex").intValue(0)));
		String quoted = Json.string(segment, "text");
		return locate(
				new Span(start, end, (quoted.isEmpty() && start < end) ? text.substring(start, end) : quoted, sources),
				text);
	}

	private static int characters(byte[] utf8, int bytes) {
		return new String(utf8, 0, Math.max(0, Math.min(bytes, utf8.length)), StandardCharsets.UTF_8).length();
	}

	// Takes the occurrence nearest to where the span claims to be.
	static Span locate(Span span, String text) {
		int after = text.indexOf(span.text(), span.start());
		int before = text.lastIndexOf(span.text(), span.start());
		int start = (before < 0 || (after >= 0 && after - span.start() <= span.start() - before)) ? after : before;
		if (start < 0 || span.text().isEmpty()) {
			return new Span(-1, -1, span.text(), span.sources());
		}
		return new Span(start, start + span.text().length(), span.text(), span.sources());
	}

}
