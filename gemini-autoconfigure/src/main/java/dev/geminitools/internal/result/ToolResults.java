package dev.geminitools.internal.result;

import java.awt.image.RenderedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.DefaultToolCallResultConverter;
import org.springframework.core.ResolvableType;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.internal.binding.JavaTypes;

/**
 * The way from a tool's result to what is sent.
 */
public final class ToolResults {

	private final JavaTypes types;

	public ToolResults(JavaTypes types) {
		this.types = types;
	}

	public ToolOutput write(Returned returned, ResultTarget target) {
		Object value = DeferredValues.await(returned.value(), returned.failure());
		List<Media> media = new ArrayList<>();
		if (target.takesMedia() && returned.converter() instanceof DefaultToolCallResultConverter) {
			value = Containers.replace(value, (member) -> member instanceof Media || member instanceof RenderedImage,
					(medium) -> take(medium, media, returned));
		}
		boolean unit = value != null && "kotlin.Unit".equals(value.getClass().getName());
		Type type = (returned.declared() != ResolvableType.NONE) ? DeferredTypes.valueType(returned.declared()) : null;
		try {
			return new ToolOutput(returned.converter().convert(unit ? null : value, unit ? void.class : type), media,
					false);
		}
		catch (RuntimeException | Error ex) {
			throw returned.failure().apply(ex);
		}
	}

	// Runs a callback whose Java value cannot be seen, such as an MCP tool or a wrapper.
	public ToolOutput call(ToolCallback callback, String input, ToolContext context, ResultTarget target) {
		String text = Objects.requireNonNullElse(callback.call(input, context), "");
		return (target.takesMedia() && McpContent.comesFrom(callback)) ? McpContent.read(text)
				: new ToolOutput(text, List.of(), false);
	}

	private static String take(Object medium, List<Media> found, Returned returned) {
		try {
			found.add((medium instanceof Media media) ? media : png((RenderedImage) medium));
			return ToolOutput.noteOn(found.get(found.size() - 1));
		}
		catch (IOException ex) {
			throw returned.failure().apply(new UncheckedIOException("The tool's image cannot be written as PNG", ex));
		}
	}

	private static Media png(RenderedImage image) throws IOException {
		ByteArrayOutputStream bytes = new ByteArrayOutputStream();
		// Given a plain stream, ImageIO goes through a temporary file.
		try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
			if (!ImageIO.write(image, "png", out)) {
				throw new IOException("PNG has no form for its colour model");
			}
		}
		return Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(bytes.toByteArray()).build();
	}

}
