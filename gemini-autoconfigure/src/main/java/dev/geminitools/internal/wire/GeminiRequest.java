package dev.geminitools.internal.wire;

import java.time.Duration;
import java.util.List;
import java.util.Map;

import com.google.common.primitives.Bytes;
import com.google.genai.types.GenerateContentConfig;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;

/**
 * An HTTP request, split between what the SDK writes and what is JSON already.
 *
 * @param model the model's name
 * @param config the options, which the SDK maps for its backend
 * @param members further members of the body, each as consecutive pieces of UTF-8
 * @param responseSchema the JSON Schema of the answer
 * @param timeout the limit on a call, or on the wait for each chunk of a stream
 */
public record GeminiRequest(String model, GenerateContentConfig config, Map<String, List<byte[]>> members,
		@Nullable String responseSchema, Duration timeout) {

	public static JsonNode read(List<byte[]> member) {
		return Json.MAPPER.readTree(Bytes.concat(member.toArray(byte[][]::new)));
	}

}
