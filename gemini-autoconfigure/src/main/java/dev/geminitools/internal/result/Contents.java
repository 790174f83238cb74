package dev.geminitools.internal.result;

import java.awt.image.RenderedImage;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.URLConnection;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.content.Media;
import org.springframework.core.io.InputStreamSource;
import org.springframework.core.io.Resource;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;
import tools.jackson.core.JacksonException;

/**
 * Writes what a resource, a stream of bytes or an image holds, as media or as text. A
 * name only helps to tell which, and is not sent.
 */
final class Contents {

	private static final int HEAD_BYTES = 512;

	private static final Pattern MEDIA = Pattern.compile("(image|audio|video)/(?!svg).+|application/(x-)?pdf");

	// How files of each type start, read as Latin-1.
	private static final Map<String, Pattern> SIGNATURES = Map.of("image/png", Pattern.compile("\\x89PNG"),
			"image/jpeg", Pattern.compile("\\xFF\\xD8\\xFF"), "image/gif", Pattern.compile("GIF8[79]a"), "image/webp",
			Pattern.compile("(?s)RIFF.{4}WEBP"), "audio/wav", Pattern.compile("(?s)RIFF.{4}WAVE"), "application/pdf",
			Pattern.compile("%PDF-"));

	private Contents() {
	}

	static boolean isMedia(MimeType type) {
		return MEDIA.matcher(type.toString()).matches();
	}

	static void write(Object source, @Nullable MimeType declared, ValueOutput output) throws IOException {
		try (InputStream content = new BufferedInputStream(
				(source instanceof InputStreamSource resource) ? resource.getInputStream() : (InputStream) source)) {
			content.mark(HEAD_BYTES);
			String head = new String(content.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
			content.reset();
			MimeType type = (declared != null && isMedia(declared)) ? declared : mediaTypeOf(source, head);
			if (type != null) {
				writeMedium(type, output.result().readMedium(content), output);
			}
			else {
				// A decoder, unlike a charset, reports bytes that are not text.
				writeText(new InputStreamReader(content, charsetOf(declared, head).newDecoder()), output);
			}
		}
	}

	private static @Nullable MimeType mediaTypeOf(Object source, String head) {
		String name = (source instanceof Resource resource) ? resource.getFilename() : null;
		return SIGNATURES.entrySet()
			.stream()
			.filter((signature) -> signature.getValue().matcher(head).lookingAt())
			.map(Map.Entry::getKey)
			.findAny()
			.or(() -> Optional.ofNullable(name).map(URLConnection::guessContentTypeFromName))
			.map(MimeType::valueOf)
			.filter(Contents::isMedia)
			.orElse(null);
	}

	private static Charset charsetOf(@Nullable MimeType declared, String head) {
		if (declared != null && declared.getCharset() != null) {
			return declared.getCharset();
		}
		if (head.startsWith("\u00FF\u00FE") || head.startsWith("\u00FE\u00FF")) {
			return StandardCharsets.UTF_16;
		}
		if (head.indexOf(0) >= 0) {
			throw notText();
		}
		return StandardCharsets.UTF_8;
	}

	static void writeText(Reader reader, ValueOutput output) throws IOException {
		try (reader) {
			output.json().writeString(reader, -1);
		}
		catch (JacksonException ex) {
			throw (ex.getCause() instanceof CharacterCodingException) ? notText() : ex;
		}
	}

	private static UnsendableValueException notText() {
		return new UnsendableValueException("Its content is neither UTF-8 text nor an image, audio, video or PDF. "
				+ "Return a String, or Media with its type.");
	}

	static void writeImage(Object image, ValueOutput output) throws IOException {
		ByteArrayOutputStream bytes = new ByteArrayOutputStream();
		// Given a plain stream, ImageIO goes through a temporary file.
		try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
			if (!ImageIO.write((RenderedImage) image, "png", out)) {
				throw new UnsendableValueException("PNG has no form for the image's colour model. Return Media.");
			}
		}
		writeMedium(MimeTypeUtils.IMAGE_PNG, bytes.toByteArray(), output);
	}

	private static void writeMedium(MimeType type, byte[] bytes, ValueOutput output) {
		output.write(Media.builder().mimeType(type).data(bytes).build());
	}

	/**
	 * Content whose type is known.
	 *
	 * @param content an input stream, or a source of one
	 * @param type its type
	 */
	record Typed(Object content, MimeType type) {
	}

}
