package dev.geminitools.internal.history;

import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.capability.GeminiBackend;

/**
 * Spells a medium's type as Gemini does, and knows which types each backend reads.
 */
final class MediaTypes {

	static final String PDF = "application/pdf";

	private static final Map<String, String> ALIASES = Map.of("image/jpg", "image/jpeg", "image/pjpeg", "image/jpeg",
			"image/x-png", "image/png", "application/x-pdf", PDF, "audio/x-wav", "audio/wav", "audio/wave", "audio/wav",
			"audio/vnd.wave", "audio/wav", "audio/x-flac", "audio/flac", "audio/x-aiff", "audio/aiff");

	// How a file of each type starts, with its bytes read as Latin-1.
	private static final Map<String, Pattern> FILE_STARTS = Map.of("image/png", Pattern.compile("\\x89PNG"),
			"image/jpeg", Pattern.compile("\\xFF\\xD8\\xFF"), "image/gif", Pattern.compile("GIF8[79]a"), "image/webp",
			Pattern.compile("(?s)RIFF.{4}WEBP"), "image/heic", Pattern.compile("(?s).{4}ftyphei[cx]"), "audio/wav",
			Pattern.compile("(?s)RIFF.{4}WAVE"), PDF, Pattern.compile("%PDF-"));

	private static final int FILE_START_BYTES = 12;

	private static final Set<String> ONLY_ON_DEVELOPER_API = Set.of("image/gif", "image/bmp", "image/avif");

	private static final Pattern ON_BOTH_BACKENDS = Pattern
		.compile("image/(png|jpeg|webp|heic|heif)|(audio|video)/[^*]+|text/(plain|html|csv|markdown|xml)|" + PDF);

	private static final Pattern TEXT = Pattern
		.compile("text/.+|.+[/+](json|xml|yaml)|application/(x-yaml|x-ndjson|javascript|sql|toml)");

	private static final Pattern OFFICE = Pattern
		.compile("application/(msword|vnd\\.ms-(excel|powerpoint)|vnd\\.openxmlformats-officedocument\\..+)");

	private MediaTypes() {
	}

	// An upload is often typed application/octet-stream or image/*. Its first bytes, or
	// else the extension in its address, then give the type.
	static String of(MimeType given, byte @Nullable [] data, String address) {
		String type = nameOf(given);
		if (!given.isConcrete() || given.equalsTypeAndSubtype(MimeTypeUtils.APPLICATION_OCTET_STREAM)) {
			String found = (data != null) ? recognize(data)
					: URLConnection.guessContentTypeFromName(address.split("[?#]", 2)[0]);
			type = (found != null) ? found : type;
		}
		type = ALIASES.getOrDefault(type, type);
		return (!ON_BOTH_BACKENDS.matcher(type).matches() && TEXT.matcher(type).matches())
				? MimeTypeUtils.TEXT_PLAIN_VALUE : type;
	}

	static String nameOf(MimeType type) {
		return type.getType() + "/" + type.getSubtype();
	}

	static @Nullable String recognize(byte[] data) {
		String start = new String(data, 0, Math.min(data.length, FILE_START_BYTES), StandardCharsets.ISO_8859_1);
		return FILE_STARTS.entrySet()
			.stream()
			.filter((type) -> type.getValue().matcher(start).lookingAt())
			.map(Map.Entry::getKey)
			.findFirst()
			.orElse(null);
	}

	static boolean isReadInUserContent(String type, GeminiBackend backend) {
		return ON_BOTH_BACKENDS.matcher(type).matches()
				|| (backend != GeminiBackend.VERTEX_AI && ONLY_ON_DEVELOPER_API.contains(type));
	}

	static boolean isOffice(String type) {
		return OFFICE.matcher(type).matches();
	}

}
