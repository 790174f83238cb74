package dev.geminitools.internal.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.content.Media;

import dev.geminitools.internal.support.Json;

/**
 * Gets the media of a Java tool past an application's wrapper, which passes on only text.
 * The wrapper sees each medium as base64, and one that it leaves unchanged becomes a
 * medium again.
 */
final class InlinedMedia {

	// Not in the ToolContext, since a wrapper need not pass that on.
	private static final ThreadLocal<@Nullable List<Media>> WRITTEN = new ThreadLocal<>();

	private InlinedMedia() {
	}

	static Map<String, Object> formOf(Media medium) {
		Map<String, Object> inline = new LinkedHashMap<>();
		inline.put("mimeType", medium.getMimeType().toString());
		inline.put("data", medium.getData());
		return inline;
	}

	// False unless recoverFrom is running on this thread.
	static boolean offer(Media medium) {
		List<Media> written = WRITTEN.get();
		return written != null && written.add(medium);
	}

	static ToolOutput recoverFrom(Supplier<String> wrapper) {
		List<Media> outer = WRITTEN.get();
		List<Media> written = new ArrayList<>();
		WRITTEN.set(written);
		try {
			return recover(wrapper.get(), written);
		}
		finally {
			WRITTEN.set(outer);
		}
	}

	private static ToolOutput recover(String result, List<Media> written) {
		String text = result;
		List<Media> media = new ArrayList<>();
		for (Media medium : written) {
			String inline = Json.write(formOf(medium));
			int start = text.indexOf(inline);
			if (start >= 0) {
				text = text.substring(0, start) + Json.write(ToolOutput.noteOn(medium))
						+ text.substring(start + inline.length());
				media.add(medium);
			}
		}
		return new ToolOutput(text, media, false);
	}

}
