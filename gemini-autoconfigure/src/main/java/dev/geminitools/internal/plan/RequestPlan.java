package dev.geminitools.internal.plan;

import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import com.google.common.primitives.Bytes;
import com.google.genai.types.GenerateContentConfig;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MimeTypeUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.history.History;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.GeminiRequest;
import dev.geminitools.output.OutputMode;

/**
 * Everything that is decided about an attempt before it is sent.
 *
 * @param model the model's name, as the application gave it
 * @param config the options
 * @param capabilities the model's flags
 * @param toolset the functions that may be called
 * @param declared the tools that the request declares
 * @param output how the answer is obtained
 * @param responseSchema the schema of the answer, as it is sent
 * @param choice which functions this round allows
 * @param history the messages
 * @param timeout the limit on a call, or on the wait for each chunk
 */
public record RequestPlan(String model, GenerateContentConfig config, GeminiCapabilities capabilities, Toolset toolset,
		DeclaredTools declared, OutputPlan output, @Nullable String responseSchema, FunctionChoice choice,
		History history, Duration timeout) {

	private static final String ANSWER = "the answer";

	// Forbids calls in NATIVE mode. Gemini tends to answer in prose while it may call
	// functions, and in JSON once it may not.
	RequestPlan withoutCalls() {
		boolean applies = this.output.mode() == OutputMode.NATIVE && !this.declared.functions().isEmpty();
		return applies ? new RequestPlan(this.model, this.config, this.capabilities, this.toolset, this.declared,
				this.output, this.responseSchema, FunctionChoice.NONE, this.history, this.timeout) : this;
	}

	public GeminiRequest toRequest(List<JsonNode> corrections, @Nullable String continuationToken) {
		Map<String, List<byte[]>> members = new LinkedHashMap<>();
		members.put("contents", this.history.contents(corrections));
		JsonNode systemInstruction = this.history.systemInstruction();
		if (systemInstruction != null) {
			members.put("systemInstruction", List.of(Json.bytes(systemInstruction)));
		}
		if (!this.declared.isEmpty()) {
			members.put("tools", this.declared.tools());
		}
		ObjectNode toolConfig = this.declared.toolConfig(this.config, this.choice);
		if (!toolConfig.isEmpty()) {
			members.put("toolConfig", List.of(Json.bytes(toolConfig)));
		}
		if (continuationToken != null) {
			members.put("continuationToken", List.of(Json.MAPPER.writeValueAsBytes(continuationToken)));
		}
		GenerateContentConfig.Builder config = this.config.toBuilder().clearTools().clearToolConfig();
		// A customizer's timeout is already in this.timeout. Left in the config, the SDK
		// would make it the deadline of a whole stream.
		this.config.httpOptions().ifPresent((http) -> config.httpOptions(http.toBuilder().clearTimeout()));
		String responseSchema = this.responseSchema;
		if (this.output.mode() == OutputMode.NATIVE && this.choice.isForced()) {
			// Gemini refuses JSON output beside a forced call, and that round cannot
			// answer anyway.
			config.clearResponseMimeType();
			responseSchema = null;
		}
		else if (this.output.mode() == OutputMode.NATIVE && this.output.schema() != null) {
			config.responseMimeType(MimeTypeUtils.APPLICATION_JSON_VALUE);
		}
		return new GeminiRequest(this.model, config.build(), members, responseSchema, this.timeout);
	}

	// The schemas that are sent, keyed by "tool 'name'" or "the answer" for use in
	// messages.
	Map<String, String> schemas() {
		Map<String, String> schemas = new LinkedHashMap<>();
		for (ToolDeclaration function : this.declared.functions()) {
			schemas.put(function.equals(this.toolset.answerFunction()) ? ANSWER : ownerOf(function.name()),
					function.schema().json());
		}
		if (this.responseSchema != null) {
			schemas.put(ANSWER, this.responseSchema);
		}
		return schemas;
	}

	static String ownerOf(String toolName) {
		return "tool '" + toolName + "'";
	}

	boolean sendsTheSameAs(RequestPlan other, List<JsonNode> corrections) {
		return schemas().equals(other.schemas()) && Arrays.equals(contents(corrections), other.contents(corrections));
	}

	private byte[] contents(List<JsonNode> corrections) {
		return Bytes.concat(this.history.contents(corrections).toArray(byte[][]::new));
	}

}
