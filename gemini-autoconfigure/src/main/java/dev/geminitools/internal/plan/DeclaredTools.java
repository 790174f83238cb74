package dev.geminitools.internal.plan;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

import com.fasterxml.jackson.databind.util.RawValue;
import com.google.genai.types.FunctionDeclaration;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.Tool;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.support.Json;
import dev.geminitools.tool.BuiltinTool;

/**
 * The tools that an HTTP request declares. The model may be able to call more, because
 * cached content declares its own.
 */
public record DeclaredTools(List<ToolDeclaration> functions, Collection<BuiltinTool> builtins,
		boolean serverSideInvocations) {

	static final DeclaredTools NONE = new DeclaredTools(List.of(), List.of(), false);

	private static final byte[] COMMA = ascii(",");

	boolean isEmpty() {
		return this.functions.isEmpty() && this.builtins.isEmpty();
	}

	// The JSON of "tools" in pieces, so that the cached bytes of each declaration are not
	// copied.
	List<byte[]> tools() {
		List<byte[]> pieces = new ArrayList<>(2 * (this.functions.size() + this.builtins.size() + 2));
		pieces.add(ascii("["));
		if (!this.functions.isEmpty()) {
			pieces.add(ascii("{\"functionDeclarations\":["));
			for (ToolDeclaration function : this.functions) {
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

	ObjectNode toolConfig(GenerateContentConfig options, FunctionChoice choice) {
		ObjectNode toolConfig = options.toolConfig()
			.map((config) -> (ObjectNode) Json.MAPPER.readTree(config.toJson()))
			.orElseGet(Json::object);
		toolConfig.remove(List.of("functionCallingConfig", "includeServerSideToolInvocations"));
		if (!this.functions.isEmpty()) {
			choice.writeTo(toolConfig, this.serverSideInvocations);
		}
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

	// The schema goes in as a RawValue, because the SDK drops the nulls from a JSON tree.
	List<Tool> toSdkTools() {
		List<Tool> tools = new ArrayList<>();
		if (!this.functions.isEmpty()) {
			tools.add(Tool.builder().functionDeclarations(this.functions.stream().map((function) -> {
				ObjectNode declaration = (ObjectNode) Json.MAPPER.readTree(function.json());
				return FunctionDeclaration.fromJson(Json.write(declaration.without("parametersJsonSchema")))
					.toBuilder()
					.parametersJsonSchema(new RawValue(function.schema().json()))
					.build();
			}).toList()).build());
		}
		this.builtins.forEach((builtin) -> tools.add(Tool.fromJson(Json.write(builtin.toJson()))));
		return tools;
	}

	private static byte[] ascii(String text) {
		return text.getBytes(StandardCharsets.US_ASCII);
	}

}
