package dev.geminitools.internal.history;

import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
public final class MediaParts {

	private MediaParts() {
	}

	public static Media read(JsonNode part) {
		JsonNode data = part.has("inlineData") ? part.get("inlineData") : part.path("fileData");
		try {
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

	// The order in which a message without parts holds them.
	static List<ObjectNode> after(String text, List<Media> media) {
		List<ObjectNode> parts = new ArrayList<>();
		if (!text.isEmpty()) {
			parts.add(Parts.text(text));
		}
		media.forEach((medium) -> parts.add(of(medium)));
		return parts;
	}

	// Gemini refuses a type with a charset, so text travels as UTF-8 without one.
	static ObjectNode of(Media media) {
		Map<String, String> parameters = new LinkedHashMap<>(media.getMimeType().getParameters());
		parameters.keySet().removeIf("charset"::equalsIgnoreCase);
		return of(media, new MimeType(media.getMimeType(), parameters).toString());
	}

	// Content.write counts on the data being the first member.
	static ObjectNode of(Media media, String type) {
		if (media.getData() instanceof byte[] bytes) {
			Charset charset = type.startsWith("text/") ? media.getMimeType().getCharset() : null;
			boolean asItIs = charset == null || StandardCharsets.UTF_8.equals(charset);
			return Json.object("inlineData",
					Json.object()
						.put("data", asItIs ? bytes : Content.utf8(new String(bytes, charset)))
						.put("mimeType", type));
		}
		return Json.object("fileData", Json.object().put("fileUri", media.getData().toString()).put("mimeType", type));
	}

}
