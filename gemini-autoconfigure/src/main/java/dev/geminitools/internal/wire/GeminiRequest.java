package dev.geminitools.internal.wire;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.databind.util.RawValue;
import com.google.genai.types.GenerateContentConfig;
import org.jspecify.annotations.Nullable;

/**
 * A request, split between what the SDK writes and what is JSON already.
 *
 * @param model the model's name
 * @param config the options, which the SDK maps for its backend
 * @param members further members of the body, each as consecutive pieces of UTF-8
 * @param responseSchema the JSON Schema of the answer
 * @param timeout the limit on a call, or on the wait for each chunk of a stream
 */
public record GeminiRequest(String model, GenerateContentConfig config, Map<String, List<byte[]>> members,
		@Nullable String responseSchema, Duration timeout) {

	// The SDK drops nulls from maps and trees, but passes a RawValue through.
	public Map<String, Object> toExtraBody() {
		Map<String, Object> body = new LinkedHashMap<>();
		this.members.forEach((name, pieces) -> {
			ByteArrayOutputStream json = new ByteArrayOutputStream(
					pieces.stream().mapToInt((piece) -> piece.length).sum());
			pieces.forEach(json::writeBytes);
			body.put(name, new RawValue(json.toString(StandardCharsets.UTF_8)));
		});
		if (this.responseSchema != null) {
			body.put("generationConfig", Map.of("responseJsonSchema", new RawValue(this.responseSchema)));
		}
		return body;
	}

}
