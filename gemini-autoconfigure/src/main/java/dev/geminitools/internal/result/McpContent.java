package dev.geminitools.internal.result;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

import org.springframework.ai.content.Media;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.ClassUtils;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Takes images, audio and embedded binary resources out of an MCP result, which Spring AI
 * hands over as the JSON of its content list. A link to a resource stays text.
 */
final class McpContent {

	static final String PACKAGE = "org.springframework.ai.mcp.";

	static final boolean PRESENT = ClassUtils.isPresent("io.modelcontextprotocol.spec.McpError",
			McpContent.class.getClassLoader());

	private static final Set<String> PLAIN_CALLBACKS = Set.of(PACKAGE + "SyncMcpToolCallback",
			PACKAGE + "AsyncMcpToolCallback");

	private McpContent() {
	}

	// By name, since MCP is optional and has several kinds of callback.
	static boolean comesFrom(ToolCallback callback) {
		return Stream.<Class<?>>iterate(callback.getClass(), Objects::nonNull, Class::getSuperclass)
			.anyMatch((type) -> type.getName().startsWith(PACKAGE));
	}

	// McpCalls bypasses only Spring AI's own classes, because a subclass may do more in
	// call().
	static boolean isCalledDirectly(ToolCallback callback) {
		return PLAIN_CALLBACKS.contains(callback.getClass().getName());
	}

	static ToolOutput read(String text, ResultTarget target) {
		List<Media> media = new ArrayList<>();
		if (target.takesMedia() && (text.contains("\"data\"") || text.contains("\"blob\""))
				&& Json.tryRead(text) instanceof ArrayNode contents) {
			for (JsonNode content : contents) {
				take(content, "data", media);
				take(content.path("resource"), "blob", media);
			}
			return new ToolOutput(media.isEmpty() ? text : Json.write(contents), media, false);
		}
		return ToolOutput.of(text);
	}

	private static void take(JsonNode content, String member, List<Media> found) {
		if (!(content instanceof ObjectNode object) || !object.path(member).isString()) {
			return;
		}
		try {
			String type = Json.string(object, "mimeType");
			Media media = Media.builder()
				.mimeType(type.isBlank() ? MimeTypeUtils.APPLICATION_OCTET_STREAM : MimeType.valueOf(type))
				.data(Base64.getDecoder().decode(StringUtils.trimAllWhitespace(Json.string(object, member))))
				.build();
			found.add(media);
			object.put(member, ToolOutput.noteOn(media));
		}
		catch (IllegalArgumentException ex) {
			// The base64 or the MIME type is malformed, so the model gets this content as
			// text.
		}
	}

}
