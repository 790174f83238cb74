package dev.geminitools.internal.wire;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.google.genai.errors.GenAiIOException;
import com.google.genai.types.GenerateContentResponseUsageMetadata;
import org.springframework.ai.chat.metadata.DefaultUsage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.google.genai.metadata.GoogleGenAiUsage;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.internal.support.Json;

/**
 * Adds up the usage of several attempts, for each kind of token.
 */
public final class TokenUsage {

	private final boolean extended;

	private JsonNode finished = Json.object();

	public TokenUsage(boolean extended) {
		this.extended = extended;
	}

	public void add(JsonNode usage) {
		this.finished = sum(this.finished, usage);
	}

	public Usage with(JsonNode running) {
		GenerateContentResponseUsageMetadata total = read(sum(this.finished, running));
		if (this.extended) {
			return GoogleGenAiUsage.from(total);
		}
		return new DefaultUsage(total.promptTokenCount().orElse(0), total.candidatesTokenCount().orElse(0),
				total.totalTokenCount().orElse(0));
	}

	public static Usage total(List<GenerateContentResponseUsageMetadata> rounds) {
		TokenUsage total = new TokenUsage(true);
		rounds.forEach((round) -> total.add(Json.MAPPER.readTree(round.toJson())));
		return total.with(Json.object());
	}

	private static GenerateContentResponseUsageMetadata read(JsonNode usage) {
		try {
			return GenerateContentResponseUsageMetadata.fromJson(Json.write(usage));
		}
		catch (GenAiIOException ex) {
			throw new GeminiReplyException(
					"The reply's usageMetadata is not readable: " + StringUtils.truncate(usage.toString()));
		}
	}

	private static JsonNode sum(JsonNode earlier, JsonNode later) {
		if (earlier.isEmpty() && earlier.isObject()) {
			return later;
		}
		if (later.isMissingNode() || later.isNull()) {
			return earlier;
		}
		if (earlier.isInt() && later.isInt()) {
			return Json.MAPPER.getNodeFactory().numberNode(earlier.intValue() + later.intValue());
		}
		if (earlier.isArray() && later.isArray()) {
			Map<String, JsonNode> byModality = new LinkedHashMap<>();
			Stream.concat(earlier.valueStream(), later.valueStream())
				.forEach((count) -> byModality.merge(Json.string(count, "modality"), count, TokenUsage::sum));
			return Json.array(byModality.values());
		}
		if (earlier instanceof ObjectNode object && later.isObject()) {
			ObjectNode total = object.deepCopy();
			later.forEachEntry((name, value) -> total.set(name, sum(object.path(name), value)));
			return total;
		}
		return later;
	}

}
