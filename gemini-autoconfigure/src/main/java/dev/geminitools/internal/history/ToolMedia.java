package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.content.Media;
import org.springframework.ai.content.MediaContent;
import org.springframework.util.MimeTypeUtils;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;

/**
 * Decides whether, where and under which type a tool's media is sent. What Gemini would
 * refuse becomes an error for the model, since a refusal would end the conversation.
 */
final class ToolMedia {

	// Gemini takes 100 MB a request. As base64 this leaves 4 MB for everything else.
	private static final long MAX_BYTES = 72_000_000;

	private static final long MAX_PDF_BYTES = 50_000_000;

	private static final String PDF = "application/pdf";

	private static final Set<String> IN_RESPONSE = Set.of("image/png", "image/jpeg", "image/webp", PDF);

	private static final Map<String, String> ALIASES = Map.of("image/jpg", "image/jpeg", "image/pjpeg", "image/jpeg",
			"image/x-png", "image/png", "application/x-pdf", PDF, "audio/x-wav", "audio/wav", "audio/wave", "audio/wav",
			"audio/vnd.wave", "audio/wav", "audio/x-flac", "audio/flac", "audio/x-aiff", "audio/aiff");

	private static final Pattern ACCEPTED = Pattern.compile(
			"image/(png|jpeg|webp|heic|heif|gif|bmp|avif)|(audio|video)/[^*]+|text/(html|csv|markdown|xml)|" + PDF);

	private static final Pattern TEXT = Pattern
		.compile("text/.+|.+[/+](json|xml|yaml)|application/(x-yaml|x-ndjson|javascript|sql|toml)");

	private static final Pattern REMOTE = Pattern.compile("(?i)(gs|https?)://.+");

	private static final String FILES_API = "https://generativelanguage.googleapis.com/";

	private long room;

	private ToolMedia(long room) {
		this.room = room;
	}

	// For one result on its own.
	static ToolMedia alone() {
		return new ToolMedia(MAX_BYTES);
	}

	// For results that share a request with the media of these messages.
	static ToolMedia beside(List<Message> messages) {
		long room = MAX_BYTES;
		for (Message message : messages) {
			if (message instanceof MediaContent content) {
				room -= content.getMedia().stream().mapToLong(ToolMedia::sizeOf).sum();
			}
		}
		return new ToolMedia(room);
	}

	// Takes room for the media that fit, and says in words what became of the rest.
	ToolResult admit(ToolResult result) {
		List<Media> kept = new ArrayList<>();
		StringBuilder problems = new StringBuilder();
		for (Media media : result.media()) {
			String problem = problemWith(media);
			if (problem == null) {
				this.room -= sizeOf(media);
				kept.add(media);
			}
			else {
				problems.append("The tool ran, but its " + baseType(media) + " cannot be shown: " + problem + ". ");
			}
		}
		return problems.isEmpty() ? result
				: new ToolResult(result.id(), result.name(), (problems + result.text()).strip(), true, kept);
	}

	private @Nullable String problemWith(Media media) {
		String type = typeOf(media);
		if (type == null) {
			return "Gemini does not read this type";
		}
		if (!(media.getData() instanceof byte[] bytes)) {
			return REMOTE.matcher(media.getData().toString()).matches() ? null : "Gemini cannot reach its address";
		}
		if (bytes.length == 0) {
			return "it is empty";
		}
		long limit = PDF.equals(type) ? MAX_PDF_BYTES : MAX_BYTES;
		if (bytes.length > limit) {
			return "it is too large, with " + bytes.length + " bytes where the size limit is " + limit;
		}
		return (bytes.length > this.room) ? "with the other media, the request would be too large for the size limit"
				: null;
	}

	// Only for media that was admitted.
	static ObjectNode part(Media media) {
		String type = Objects.requireNonNull(typeOf(media));
		// Raw audio is unreadable without its rate.
		String rate = media.getMimeType().getParameter("rate");
		return MediaParts.of(media, (rate != null && type.startsWith("audio/")) ? type + ";rate=" + rate : type);
	}

	// Inside a response, each backend reads only addresses of its own storage.
	static boolean fitsInResponse(Media media, GeminiCapabilities capabilities) {
		String storage = (capabilities.backend() != GeminiBackend.VERTEX_AI) ? FILES_API : "gs://";
		return capabilities.has(Capability.MEDIA_IN_FUNCTION_RESPONSES) && IN_RESPONSE.contains(typeOf(media))
				&& (media.getData() instanceof byte[] || media.getData().toString().startsWith(storage));
	}

	private static @Nullable String typeOf(Media media) {
		String type = ALIASES.getOrDefault(baseType(media), baseType(media));
		if (ACCEPTED.matcher(type).matches()) {
			return type;
		}
		return TEXT.matcher(type).matches() ? MimeTypeUtils.TEXT_PLAIN_VALUE : null;
	}

	private static String baseType(Media media) {
		return media.getMimeType().getType() + "/" + media.getMimeType().getSubtype();
	}

	static int sizeOf(Media media) {
		return (media.getData() instanceof byte[] bytes) ? bytes.length : 0;
	}

}
