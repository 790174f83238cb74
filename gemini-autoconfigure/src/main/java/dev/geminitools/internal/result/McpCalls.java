package dev.geminitools.internal.result;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Content;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.mcp.AsyncMcpToolCallback;
import org.springframework.ai.mcp.SyncMcpToolCallback;
import org.springframework.ai.mcp.ToolContextToMcpMetaConverter;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.util.JsonHelper;
import org.springframework.util.StringUtils;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.support.PrivateMembers;

/**
 * Calls an MCP tool with the client that its callback holds, because the callback itself
 * drops structured content and rounds decimal arguments. Loaded only where MCP is
 * present.
 */
final class McpCalls {

	private static final JsonHelper JSON = new JsonHelper();

	private McpCalls() {
	}

	static ToolOutput call(ToolCallback callback, String input, ToolContext context, ResultTarget target) {
		Map<String, Object> arguments = Json.MAPPER.readerForMapOf(Object.class)
			.with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.readValue(StringUtils.hasText(input) ? input : "{}");
		CallToolResult result = send(callback, arguments, context);
		List<Content> content = Objects.requireNonNullElse(result.content(), List.of());
		String data = (result.structuredContent() != null) ? JSON.toJson(result.structuredContent()) : null;
		String added = (data != null && !repeats(content, data)) ? data : null;
		if (Boolean.TRUE.equals(result.isError())) {
			String text = Stream.concat(texts(content), Stream.ofNullable(added)).collect(Collectors.joining("\n"));
			throw McpFailures.told(callback.getToolDefinition(), text, null, target);
		}
		if (added != null && content.isEmpty()) {
			return ToolOutput.of(added);
		}
		ToolOutput listed = McpContent.read(JSON.toJson(content), target);
		return (added != null)
				? new ToolOutput("{\"content\":" + listed.text() + ",\"structuredContent\":" + added + "}",
						listed.media(), false)
				: listed;
	}

	private static CallToolResult send(ToolCallback callback, Map<String, Object> arguments, ToolContext context) {
		try {
			if (callback instanceof SyncMcpToolCallback sync) {
				return ((McpSyncClient) PrivateMembers.SYNC_MCP_CLIENT.get(sync)).callTool(request(
						sync.getOriginalToolName(), arguments, PrivateMembers.SYNC_MCP_META.get(sync), context));
			}
			AsyncMcpToolCallback async = (AsyncMcpToolCallback) callback;
			return Objects.requireNonNull(
					((McpAsyncClient) PrivateMembers.ASYNC_MCP_CLIENT.get(async))
						.callTool(request(async.getOriginalToolName(), arguments,
								PrivateMembers.ASYNC_MCP_META.get(async), context))
						.contextWrite(ToolCallReactiveContextHolder.getContext())
						.block());
		}
		catch (RuntimeException ex) {
			throw (ex instanceof McpError) ? ex : new ToolExecutionException(callback.getToolDefinition(), ex);
		}
	}

	private static CallToolRequest request(String tool, Map<String, Object> arguments, Object metaConverter,
			ToolContext context) {
		return new CallToolRequest(tool, arguments, ((ToolContextToMcpMetaConverter) metaConverter).convert(context));
	}

	// Servers are asked to give their structured content as text too, and most do.
	private static boolean repeats(List<Content> content, String data) {
		JsonNode tree = Json.MAPPER.readTree(data);
		return texts(content).map(Json::tryRead).anyMatch(tree::equals);
	}

	private static Stream<String> texts(List<Content> content) {
		return content.stream().filter(TextContent.class::isInstance).map((text) -> ((TextContent) text).text());
	}

}
