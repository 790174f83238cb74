package dev.geminitools.internal.execution;

import java.awt.image.RenderedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.internal.binding.JavaTool;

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
			try {
				Object rest = takeMedia(value, media);
				value = media.isEmpty() ? value : rest;
			}
			catch (IOException ex) {
				throw tool.failure(new UncheckedIOException("The tool's image cannot be written as PNG", ex));
			}
		}
		return new ToolOutput(tool.convert(value), media);
	}

	private static @Nullable Object takeMedia(@Nullable Object value, List<Media> found) throws IOException {
		if (value instanceof Optional<?> optional) {
			return takeMedia(optional.orElse(null), found);
		}
		if (value instanceof Object[] array) {
			return takeMedia(Arrays.asList(array), found);
		}
		if (value instanceof Collection<?> values) {
			List<@Nullable Object> rest = new ArrayList<>(values.size());
			for (Object element : values) {
				rest.add(takeMedia(element, found));
			}
			return rest;
		}
		if (value instanceof Map<?, ?> values) {
			Map<Object, @Nullable Object> rest = new LinkedHashMap<>();
			for (Map.Entry<?, ?> entry : values.entrySet()) {
				rest.put(entry.getKey(), takeMedia(entry.getValue(), found));
			}
			return rest;
		}
		if (((value instanceof RenderedImage image) ? png(image) : value) instanceof Media media) {
			found.add(media);
			return noteOn(media);
		}
		return value;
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
