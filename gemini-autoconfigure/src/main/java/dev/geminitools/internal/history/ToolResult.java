package dev.geminitools.internal.history;

import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.content.Media;

import dev.geminitools.internal.springai21.ToolResultParts;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * What a tool gave back.
 *
 * @param id the id of its call, or an empty string
 * @param name the tool's name
 * @param text the result, or what went wrong
 * @param error whether the tool failed
 * @param media what the model should see or hear besides the text
 */
public record ToolResult(String id, String name, String text, boolean error, List<Media> media) {

	public ToolResult {
		media = List.copyOf(media);
	}

	public static ToolResult of(ToolResponse response, boolean error, List<Media> media) {
		return new ToolResult(Objects.requireNonNullElse(response.id(), ""),
				Objects.requireNonNullElse(response.name(), ""),
				Objects.requireNonNullElse(response.responseData(), ""), error, media);
	}

	// Errors and media are in the metadata on 2.1 too: a copy of a prompt keeps only the
	// text of a result's parts.
	public static ToolResponseMessage toMessage(List<ToolResult> given, Map<String, Object> metadata) {
		List<ToolResult> results = given.stream().map((result) -> ToolMedia.forAnyModel().admit(result)).toList();
		ToolResponseMessage.Builder message = ToolResponseMessage.builder()
			.metadata(StoredResults.addTo(metadata, results));
		if (!SpringAiLine.HAS_PARTS) {
			return message.responses(results.stream().map(ToolResult::toResponse).toList()).build();
		}
		results.forEach((result) -> ToolResultParts.add(message, result.toResponse(), result.error, result.media));
		return message.build();
	}

	public static List<ToolResult> from(ToolResponseMessage message) {
		List<ToolResult> results = SpringAiLine.HAS_PARTS ? ToolResultParts.read(message, ToolResult::of)
				: message.getResponses().stream().map((response) -> of(response, false, List.of())).toList();
		return StoredResults.restore(results, message.getMetadata());
	}

	boolean isPlain() {
		return !this.error && this.media.isEmpty();
	}

	private ToolResponse toResponse() {
		return new ToolResponse(this.id, this.name, this.text);
	}

}
