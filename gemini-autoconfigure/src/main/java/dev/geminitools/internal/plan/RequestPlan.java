package dev.geminitools.internal.plan;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import com.google.genai.types.GenerateContentConfig;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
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
import dev.geminitools.tool.BuiltinTool;

/**
 * Everything that is decided about a request before it is sent.
 */
public record RequestPlan(GoogleGenAiChatModel.GeminiRequest options, GeminiCapabilities capabilities, Toolset toolset,
		Collection<BuiltinTool> builtins, OutputPlan output, FunctionChoice choice, boolean serverSideInvocations,
		History history, Duration timeout) {

	private static final byte[] COMMA = ascii(",");

	// Gemini tends to answer in prose beside functions, and in JSON once they are off.
	public RequestPlan withoutCalls() {
		boolean applies = this.output.mode() == OutputMode.NATIVE && !this.toolset.functions().isEmpty();
		return applies ? new RequestPlan(this.options, this.capabilities, this.toolset, this.builtins, this.output,
				FunctionChoice.NONE, this.serverSideInvocations, this.history, this.timeout) : this;
	}

	public GeminiRequest toRequest(List<JsonNode> corrections) {
		Map<String, List<byte[]>> members = new LinkedHashMap<>();
		members.put("contents", List.of(Json.bytes(Json.array(this.history.contents()).addAll(corrections))));
		JsonNode systemInstruction = this.history.systemInstruction();
		if (systemInstruction != null) {
			members.put("systemInstruction", List.of(Json.bytes(systemInstruction)));
		}
		if (!this.toolset.functions().isEmpty() || !this.builtins.isEmpty()) {
			members.put("tools", tools());
		}
		ObjectNode toolConfig = toolConfig();
		if (!toolConfig.isEmpty()) {
			members.put("toolConfig", List.of(Json.bytes(toolConfig)));
		}
		GenerateContentConfig.Builder config = this.options.config().toBuilder().clearTools().clearToolConfig();
		String responseSchema = this.output.responseSchema();
		if (this.output.mode() == OutputMode.NATIVE && this.choice.isForced()) {
			// Gemini refuses JSON output beside a forced call, and that round cannot
			// answer anyway.
			config.clearResponseMimeType();
			responseSchema = null;
		}
		else if (this.output.mode() == OutputMode.NATIVE && this.output.schema() != null) {
			config.responseMimeType(MimeTypeUtils.APPLICATION_JSON_VALUE);
		}
		return new GeminiRequest(this.options.modelName(), config.build(), members, responseSchema, this.timeout);
	}

	// Declarations are cached as bytes and are not copied here.
	private List<byte[]> tools() {
		List<ToolDeclaration> functions = this.toolset.functions();
		List<byte[]> pieces = new ArrayList<>(2 * (functions.size() + this.builtins.size() + 2));
		pieces.add(ascii("["));
		if (!functions.isEmpty()) {
			pieces.add(ascii("{\"functionDeclarations\":["));
			for (ToolDeclaration function : functions) {
				pieces.add(function.json());
				pieces.add(COMMA);
			}
			pieces.set(pieces.size() - 1, ascii("]}"));
			pieces.add(COMMA);
		}
		for (BuiltinTool builtin : this.builtins) {
			pieces.add(Json.bytes(builtin.toJson()));
			pieces.add(COMMA);
		}
		pieces.set(pieces.size() - 1, ascii("]"));
		return pieces;
	}

	private ObjectNode toolConfig() {
		ObjectNode toolConfig = this.options.config()
			.toolConfig()
			.map((config) -> (ObjectNode) Json.MAPPER.readTree(config.toJson()))
			.orElseGet(Json::object);
		toolConfig.remove(List.of("functionCallingConfig", "includeServerSideToolInvocations"));
		this.choice.writeTo(toolConfig, this.serverSideInvocations);
		if (this.serverSideInvocations) {
			toolConfig.put("includeServerSideToolInvocations", true);
		}
		for (BuiltinTool builtin : this.builtins) {
			JsonNode location = builtin.location();
			if (location != null) {
				toolConfig.withObjectProperty("retrievalConfig").set("latLng", location);
			}
		}
		return toolConfig;
	}

	private static byte[] ascii(String text) {
		return text.getBytes(StandardCharsets.US_ASCII);
	}

}
