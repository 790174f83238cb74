package dev.geminitools.internal.history;

import java.util.Objects;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.declaration.WireNames;
import dev.geminitools.internal.support.Json;

/**
 * Writes a tool call that has no part on record, as the request's tools declare it.
 */
record CallParts(Toolset toolset) {

	ObjectNode of(ToolCall call) {
		String name = Objects.requireNonNullElse(call.name(), "");
		ToolDeclaration declaration = this.toolset.named(name);
		String wireName = (declaration != null) ? declaration.wireName() : WireNames.of(name);
		return Json.object(Parts.FUNCTION_CALL, Json.object().put("name", wireName).set("args", arguments(call)));
	}

	// For a call that Gemini made, and whose id it therefore knows.
	static ObjectNode withId(ObjectNode part, ToolCall call) {
		if (StringUtils.hasText(call.id()) && !LocalIds.isLocal(call.id())) {
			part.withObjectProperty(Parts.FUNCTION_CALL).put("id", call.id());
		}
		return part;
	}

	JsonNode arguments(ToolCall call) {
		ToolDeclaration declaration = this.toolset.named(Objects.requireNonNullElse(call.name(), ""));
		return arguments(call, declaration != null && declaration.isWrapped());
	}

	// Gemini takes only an object, so any other value goes into a wrapper.
	static JsonNode arguments(ToolCall call, boolean declaredWrapped) {
		if (!StringUtils.hasText(call.arguments())) {
			return Json.object();
		}
		JsonNode value = Json.tryRead(call.arguments());
		if (value == null) {
			return Json.object().put(ToolDeclaration.WRAPPER_PROPERTY, call.arguments());
		}
		return (declaredWrapped || !value.isObject()) ? Json.object(ToolDeclaration.WRAPPER_PROPERTY, value) : value;
	}

}
