package dev.geminitools.tool;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.support.Json;

/**
 * A tool that Gemini runs on its own servers. It is a {@link ToolCallback} only so that
 * it can be passed beside ordinary tools.
 *
 * @since 0.1.0
 * @see BuiltinTools
 */
public final class BuiltinTool implements ToolCallback {

	private final String kind;

	private final JsonNode settings;

	private final @Nullable JsonNode location;

	BuiltinTool(String kind, JsonNode settings, @Nullable JsonNode location) {
		this.kind = kind;
		this.settings = settings;
		this.location = location;
	}

	/**
	 * Return Gemini's name for the tool.
	 * @return the name, such as {@code googleSearch}
	 */
	public String kind() {
		return this.kind;
	}

	/**
	 * Return the tool's entry in a request's {@code tools}.
	 * @return a copy of the entry
	 */
	public JsonNode toJson() {
		return Json.object(this.kind, this.settings.deepCopy());
	}

	/**
	 * Return the position that the tool searches around.
	 * @return a copy of the request's {@code latLng}, or {@code null}
	 */
	public @Nullable JsonNode location() {
		return (this.location != null) ? this.location.deepCopy() : null;
	}

	@Override
	public ToolDefinition getToolDefinition() {
		return ToolDefinition.builder()
			.name("gemini_builtin_" + this.kind)
			.description("Works with GeminiChatModel only.")
			.inputSchema("{\"type\":\"object\",\"properties\":{}}")
			.build();
	}

	@Override
	public String call(String toolInput) {
		throw new GeminiRequestException(
				"The built-in tool " + this.kind + " runs on Gemini's servers, so it works with GeminiChatModel only.");
	}

	@Override
	public String toString() {
		return this.kind;
	}

}
