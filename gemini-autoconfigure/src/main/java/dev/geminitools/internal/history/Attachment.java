package dev.geminitools.internal.history;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeType;
import org.springframework.util.StringUtils;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.internal.support.Json;

/**
 * A user's or a tool's {@link Media} in the form that Gemini takes: bytes or an address,
 * under Gemini's spelling of its type. An address is never opened, since it may be text
 * from a user of the application.
 */
final class Attachment {

	private static final String FILES_API = "https://generativelanguage.googleapis.com/";

	private static final String CLOUD_STORAGE = "gs://";

	private static final Pattern WEB = Pattern.compile("(?i)https?://.+");

	private static final Pattern FILE_NAME = Pattern.compile("files/[a-z0-9-]{1,40}");

	private static final Pattern DATA_URI = Pattern.compile("(?i)data:[^,]{0,200};base64,");

	// Text counts as bare base64 only from this length, because a shorter one such as
	// /tmp/photos/cat1 is valid base64 too.
	private static final int SURELY_BASE64_LENGTH = 256;

	private final String type;

	private final @Nullable String rate;

	private final byte @Nullable [] data;

	private final String address;

	Attachment(Media media) {
		String text = (media.getData() instanceof byte[]) ? "" : media.getData().toString().strip();
		byte[] bytes = (media.getData() instanceof byte[] given) ? given : decode(text);
		String location = (bytes != null) ? "" : text;
		this.address = FILE_NAME.matcher(location).matches() ? FILES_API + "v1beta/" + location : location;
		this.type = MediaTypes.of(media.getMimeType(), bytes, this.address);
		this.rate = this.type.startsWith("audio/") ? media.getMimeType().getParameter("rate") : null;
		this.data = (bytes != null && this.type.startsWith("text/")) ? asUtf8(bytes, media.getMimeType()) : bytes;
	}

	// The bytes of a data: URI or of bare base64, which other providers take as well.
	private static byte @Nullable [] decode(String text) {
		Matcher uri = DATA_URI.matcher(text);
		boolean isUri = uri.lookingAt();
		String base64 = StringUtils.deleteAny(isUri ? text.substring(uri.end()) : text, "\r\n");
		try {
			byte[] bytes = Base64.getDecoder().decode(base64.replace('-', '+').replace('_', '/'));
			return (isUri || text.length() >= SURELY_BASE64_LENGTH || MediaTypes.recognize(bytes) != null) ? bytes
					: null;
		}
		catch (IllegalArgumentException ex) {
			return null;
		}
	}

	// Gemini refuses a type with a charset, and reads text as UTF-8.
	private static byte[] asUtf8(byte[] text, MimeType type) {
		Charset charset = type.getCharset();
		return (charset == null || StandardCharsets.UTF_8.equals(charset)) ? text
				: Content.utf8(new String(text, charset));
	}

	String type() {
		return this.type;
	}

	boolean isInline() {
		return this.data != null;
	}

	int size() {
		return (this.data != null) ? this.data.length : 0;
	}

	boolean isInStorageOf(GeminiBackend backend) {
		return this.address.startsWith((backend != GeminiBackend.VERTEX_AI) ? FILES_API : CLOUD_STORAGE);
	}

	// Each backend reads the web and its own storage, but not the other backend's.
	boolean isReachableFrom(GeminiBackend backend) {
		return isInline() || isInStorageOf(backend)
				|| (WEB.matcher(this.address).matches() && !this.address.startsWith(FILES_API));
	}

	// The type of raw audio keeps its rate parameter, without which it is unreadable.
	ObjectNode toPart() {
		String mimeType = (this.rate != null) ? this.type + ";rate=" + this.rate : this.type;
		return (this.data != null)
				? Json.object("inlineData", Json.object().put("data", this.data).put("mimeType", mimeType))
				: Json.object("fileData", Json.object().put("fileUri", this.address).put("mimeType", mimeType));
	}

}
