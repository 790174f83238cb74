package dev.geminitools.internal.result;

import java.util.List;

import org.springframework.ai.content.Media;

/**
 * What a tool gave, awaited and with its media taken out. Only a value's Java type or an
 * MCP tool makes something media, never the look of a text.
 *
 * @param text the result, with a note in the place of each medium
 * @param media the media, in their order
 * @param error whether the text tells of a failure
 */
public record ToolOutput(String text, List<Media> media, boolean error) {

	static ToolOutput of(String text) {
		return new ToolOutput(text, List.of(), false);
	}

	static ToolOutput error(String text) {
		return new ToolOutput(text, List.of(), true);
	}

	// The note stands for the medium in the result's text, and is all that a chat memory
	// without metadata keeps of it.
	static String noteOn(Media media) {
		return "[" + media.getMimeType()
				+ ((media.getData() instanceof byte[] bytes) ? ", " + bytes.length + " bytes" : "") + "]";
	}

}
