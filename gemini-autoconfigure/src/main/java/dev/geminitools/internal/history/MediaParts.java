package dev.geminitools.internal.history;

import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;

import org.springframework.ai.content.Media;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.internal.support.Json;

/**
 * Turns media into Gemini's parts and back. An address is passed on and never opened.
 */
final class MediaParts {

	private MediaParts() {
	}

	static Media read(JsonNode part) {
		try {
			JsonNode data = dataOwner(part);
			MimeType type = MimeType
				.valueOf(data.path("mimeType").stringValue(MimeTypeUtils.APPLICATION_OCTET_STREAM_VALUE));
			Media.Builder media = Media.builder().mimeType(type);
			return (part.has("inlineData") ? media.data(Base64.getDecoder().decode(Json.string(data, "data")))
					: media.data(URI.create(Json.string(data, "fileUri"))))
				.build();
		}
		catch (IllegalArgumentException ex) {
			throw new GeminiReplyException("The reply holds media that is not readable: " + ex.getMessage());
		}
	}

	// The inlineData or fileData of a part.
	static ObjectNode dataOwner(JsonNode part) {
		return TurnRules.object(part.path(part.has("inlineData") ? "inlineData" : "fileData"));
	}

	static String dataName(JsonNode part) {
		return part.has("inlineData") ? "data" : "fileUri";
	}

	// The medium's base64 or address, as a part has it.
	static String dataOf(Media media) {
		return (media.getData() instanceof byte[] bytes) ? Base64.getEncoder().encodeToString(bytes)
				: media.getData().toString();
	}

	// A message without parts holds its media after its text.
	static List<ObjectNode> after(String text, List<Media> media, Function<Media, ObjectNode> writer) {
		List<ObjectNode> parts = new ArrayList<>();
		if (!text.isEmpty()) {
			parts.add(Parts.text(text));
		}
		media.forEach((medium) -> parts.add(writer.apply(medium)));
		return parts;
	}

	static ObjectNode of(Media media) {
		return new Attachment(media).toPart();
	}

}
