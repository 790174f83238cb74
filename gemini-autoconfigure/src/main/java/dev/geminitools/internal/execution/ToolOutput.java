package dev.geminitools.internal.execution;

import java.awt.image.RenderedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.internal.callback.JavaTool;

/**
 * What a tool gave, awaited and with its media taken out. Only a value's Java type or an
 * MCP tool makes something media, never the look of a text.
 *
 * @param text the result, with a note in the place of each medium
 * @param media the media, in their order
 */
record ToolOutput(String text, List<Media> media) {

	// A result that goes straight to the caller is text, so its media stays inside.
	static ToolOutput of(ToolCallback callback, String input, @Nullable ToolContext context, boolean forModel) {
		JavaTool tool = (callback instanceof JavaTool own) ? own : SpringAiTool.of(callback);
		if (tool == null) {
			String text = Objects.requireNonNullElse(callback.call(input, context), "");
			return (forModel && McpContent.comesFrom(callback)) ? McpContent.read(text)
					: new ToolOutput(text, List.of());
		}
		Object value = DeferredValues.await(tool.invoke(input, context), tool::failure);
		List<Media> media = new ArrayList<>();
		if (forModel && tool.hasDefaultConverter()) {
			value = Containers.replace(value, (member) -> member instanceof Media || member instanceof RenderedImage,
					(medium) -> take(medium, media, tool));
		}
		return new ToolOutput(tool.convert(value), media);
	}

	private static String take(Object medium, List<Media> found, JavaTool tool) {
		try {
			found.add((medium instanceof Media media) ? media : png((RenderedImage) medium));
			return noteOn(found.get(found.size() - 1));
		}
		catch (IOException ex) {
			throw tool.failure(new UncheckedIOException("The tool's image cannot be written as PNG", ex));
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

	// All that a memory without metadata keeps of it.
	static String noteOn(Media media) {
		return "[" + media.getMimeType()
				+ ((media.getData() instanceof byte[] bytes) ? ", " + bytes.length + " bytes" : "") + "]";
	}

}
